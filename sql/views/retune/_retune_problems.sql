-- The problems of a collection of results. `on_arch` and `on_cu_count` name the device where a file does not.
-- The problems of one file that differ only in their size have the same `setup_id`.
CREATE MACRO _retune_problems(results_collection, on_arch, on_cu_count) AS TABLE
WITH stated AS (
    SELECT
        p.file_id, p.problem_id, p.path, p.line, p.per_cu, p.m, p.n, p.batch, p.k, p.ldd, p.ldc, p.lda, p.ldb,
        p.trans_a, p.trans_b, p.dtype, p.dest_dtype, p.compute_dtype,
        coalesce(p.arch, split_part(lower(CAST(on_arch AS VARCHAR)), ':', 1)) AS arch,  -- As in gfx942:sramecc+:xnack-.
        coalesce(c.cu_count, CAST(on_cu_count AS BIGINT)) AS cu_count
    FROM _bench_problems AS p
    LEFT JOIN (
        SELECT file_id, problem_id, max(nullif(TRY_CAST(num_cus AS BIGINT), 0)) AS cu_count FROM raw_bench_results GROUP BY ALL
    ) AS c USING (file_id, problem_id)
    WHERE p.collection = results_collection
)
SELECT
    file_id AS results_file_id, problem_id, path AS results_path, line, per_cu, m, n, batch, k, ldd, ldc, lda, ldb,
    trans_a, trans_b, dtype, dest_dtype, compute_dtype, arch, cu_count,
    min(problem_id) OVER (
        PARTITION BY file_id, per_cu, trans_a, trans_b, dtype, dest_dtype, compute_dtype, arch, cu_count, m IS NULL
    ) AS setup_id
FROM stated;
