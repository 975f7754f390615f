-- The fastest trustworthy solution of each problem. A problem with no usable measurement has none.
-- Grain: one row per (collection, path, problem_no).
CREATE VIEW bench_winners AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    kind,  -- The format of the file: `bench_log`, `wide_results`, `tunableop` or `bench_output`.
    problem_no,  -- The problem within the file, from 1 in order of first appearance.
    problem_index,  -- The index that the file first gives the problem, else its order; from 0.
    arch,  -- GPU architecture, such as gfx942, if the file states it.
    sizes,  -- All sizes as text, in index order.
    m,  -- Rows of the result; NULL for grouped GEMMs and other contractions.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k,  -- The summed dimension.
    ldd,  -- Leading dimension of D; client logs have none.
    ldc,  -- Leading dimension of C.
    lda,  -- Leading dimension of A.
    ldb,  -- Leading dimension of B.
    trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    dest_dtype,  -- Type of the result.
    compute_dtype,  -- Type of the accumulator.
    features,  -- Other features of the problem, such as `Bias_SAV bias-type=Float`; NULL if it has none.
    rank,  -- The place of the solution on this problem; always 1.
    solution,  -- The winner; NULL if the file does not name it.
    line,  -- The line of the solution's median run.
    runs,  -- The number of the solution's usable runs on this problem.
    time_us,  -- Microseconds per launch, in the median run.
    gflops,  -- GFLOPS of the median run; of two middle runs, the slower.
    gflops_per_cu,  -- GFLOPS per compute unit, for a file that has no GFLOPS of the whole device.
    cu_count,  -- Compute units of the device; client logs only.
    best_any,  -- The solution's highest usable GFLOPS on any problem of the file.
    best_any_per_cu,  -- The solution's highest usable GFLOPS per compute unit on any problem of the file.
    lead(solution) OVER by_rank AS runner_up,  -- The solution in second place.
    -- How much faster the winner is than the runner-up, in percent.
    100 * (coalesce(gflops, gflops_per_cu) / lead(coalesce(gflops, gflops_per_cu)) OVER by_rank - 1) AS margin_pct
FROM bench_rankings
WHERE rank <= 2
WINDOW by_rank AS (PARTITION BY collection, path, problem_no ORDER BY rank)
QUALIFY rank = 1;
