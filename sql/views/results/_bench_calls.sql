-- The usable results of rocblas-bench and hipblaslt-bench whose solution index is known.
-- `call_key` is equal for calls that compete for one row of an override file. It is the problem and, for rocBLAS, the
-- other arguments that must fit the call.
-- DuckDB only: reads JSON.
CREATE VIEW _bench_calls AS
SELECT
    p.collection, p.path, r.file_id, r.result_id, r.line, c.library, c.revision, c.solution_index, c.arguments,
    p.arch, p.trans_a, p.trans_b, p.m, p.n, p.batch, p.k, p.lda, p.ldb, p.ldc, p.ldd,
    p.dtype, p.dest_dtype, p.compute_dtype, p.features, r.time_us, r.score AS gflops,
    concat_ws(
        ' ', p.sizes, p.trans_a, p.trans_b, p.dtype, p.dest_dtype, p.compute_dtype, p.features,
        CASE WHEN c.library = 'rocblas' THEN concat_ws(
            ' ', p.lda, p.ldb, p.ldc, c.arguments ->> 'beta',
            c.arguments ->> 'stridea', c.arguments ->> 'strideb', c.arguments ->> 'stridec'
        ) END
    ) AS call_key
FROM raw_bench_calls AS c
JOIN _bench_runs AS r ON r.file_id = c.file_id AND r.result_id = c.result_id
JOIN _bench_problems AS p ON p.file_id = r.file_id AND p.problem_id = r.problem_id
WHERE r.exclusion IS NULL AND c.solution_index IS NOT NULL;
