-- Every GEMM whose speed is known in GFLOPS, from any source: the entries of logic files, and benchmark winners.
-- Scores of unknown unit, placeholders and figures per compute unit are left out: they cannot be compared with GFLOPS.
-- Grain: one row per entry or winner.
CREATE VIEW gemm_performance AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    line,  -- The line of the entry or the measurement.
    'logic' AS source,  -- The file's kind: `logic`, `bench_log`, `wide_results`, `tunableop` or `bench_output`.
    arch,  -- GPU architecture, such as gfx942, if the file states it.
    cu_count,  -- Compute units, if the file states them.
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k,  -- The summed dimension.
    trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    solution_name AS solution,  -- The kernel, if it has a name.
    score AS gflops  -- Speed of the whole device in GFLOPS.
FROM logic_sizes
WHERE score_unit = 'gflops' AND score > 0 AND score < 1e308 AND more_indices IS NULL
UNION ALL
SELECT collection, path, line, kind, arch, cu_count, m, n, batch, k, trans_a, trans_b, dtype, solution, gflops
FROM bench_winners
WHERE gflops IS NOT NULL AND m IS NOT NULL;
