-- The median run of the fastest solution index for each call. The files of one collection and build compete.
-- `override_index` is what an override file must say, or NULL if it cannot name the solution.
-- DuckDB only: reads JSON.
CREATE VIEW _bench_overrides AS
WITH medians AS (
    SELECT
        collection, path, line, library, revision, arch, call_key, solution_index, arguments, features,
        trans_a, trans_b, m, n, batch, k, lda, ldb, ldc, ldd, time_us, gflops
    FROM _bench_calls
    WINDOW same_solution AS (PARTITION BY collection, library, revision, arch, call_key, solution_index)
    -- Of two middle runs, the slower one, as in `_bench_medians`.
    QUALIFY 2 * row_number() OVER (same_solution ORDER BY gflops DESC, path, line) - count(*) OVER same_solution IN (1, 2)
)
SELECT
    collection, path, line, library, revision, arch, solution_index, arguments, features,
    trans_a, trans_b, m, n, batch, k, lda, ldb, ldc, ldd, time_us, gflops,
    CASE
        WHEN solution_index > 0 THEN solution_index
        -- Newer rocBLAS reports -(index + 11), which most releases drop. All of them read index + 1.
        WHEN library = 'rocblas' AND solution_index <= -11 THEN -solution_index - 10
    END AS override_index
FROM medians
QUALIFY row_number() OVER (
    PARTITION BY collection, library, revision, arch, call_key ORDER BY gflops DESC, path, line
) = 1;
