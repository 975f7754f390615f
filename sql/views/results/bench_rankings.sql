-- The solutions of each problem from fastest to slowest, by their median usable run. Ties keep file order.
-- Grain: one row per (collection, path, problem_no, solution).
CREATE VIEW bench_rankings AS
SELECT
    p.collection,  -- The synced folder that holds the file.
    p.path,  -- The file, relative to its collection.
    p.kind,  -- The format of the file: `bench_log`, `wide_results`, `tunableop` or `bench_output`.
    p.problem_no,  -- The problem within the file, from 1 in order of first appearance.
    p.problem_index,  -- The index that the file first gives the problem, else its order; from 0.
    p.arch,  -- GPU architecture, such as gfx942, if the file states it.
    p.sizes,  -- All sizes as text, in index order.
    p.m,  -- Rows of the result; NULL for grouped GEMMs and other contractions.
    p.n,  -- Columns of the result.
    p.batch,  -- Batch count.
    p.k,  -- The summed dimension.
    p.ldd,  -- Leading dimension of D; client logs have none.
    p.ldc,  -- Leading dimension of C.
    p.lda,  -- Leading dimension of A.
    p.ldb,  -- Leading dimension of B.
    p.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    p.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    p.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    p.dest_dtype,  -- Type of the result.
    p.compute_dtype,  -- Type of the accumulator.
    p.features,  -- Other features of the problem, such as `Bias_SAV bias-type=Float`; NULL if it has none.
    k.rank,  -- The place of the solution on this problem; 1 for the winner.
    s.solution,  -- The kernel; NULL if the file does not name it.
    r.line,  -- The line of the solution's median run.
    k.runs,  -- The number of the solution's usable runs on this problem.
    r.time_us,  -- Microseconds per launch, in the median run.
    CASE WHEN NOT p.per_cu THEN k.score END AS gflops,  -- GFLOPS of the median run; of two middle runs, the slower.
    -- GFLOPS per compute unit, for a file that has no GFLOPS of the whole device.
    CASE WHEN p.per_cu THEN k.score END AS gflops_per_cu,
    TRY_CAST(r.num_cus AS BIGINT) AS cu_count,  -- Compute units of the device; client logs only.
    CASE WHEN NOT p.per_cu THEN b.score END AS best_any,  -- The solution's highest usable GFLOPS on any problem of the file.
    -- The solution's highest usable GFLOPS per compute unit on any problem of the file.
    CASE WHEN p.per_cu THEN b.score END AS best_any_per_cu
FROM _bench_ranks AS k
JOIN raw_bench_results AS r ON r.file_id = k.file_id AND r.result_id = k.result_id
JOIN _bench_problems AS p ON p.file_id = k.file_id AND p.problem_id = k.problem_id
JOIN raw_bench_solutions AS s ON s.file_id = k.file_id AND s.solution_id = k.solution_id
JOIN _bench_best AS b ON b.file_id = k.file_id AND b.solution_id = k.solution_id AND b.per_cu = p.per_cu;
