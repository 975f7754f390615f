-- The GEMM sizes of every size list, logic file and results file: the sizes that `warehouse convert` writes.
-- Grain: one row per (collection, path, size_no).
CREATE VIEW gemm_file_sizes AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    size_no,  -- Orders the sizes of a file: the number of the size, entry or problem, from 1.
    line,  -- The line where the file first names the size.
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k,  -- The summed dimension.
    ldd,  -- Leading dimension of D, if given.
    ldc,  -- Leading dimension of C, if given.
    lda,  -- Leading dimension of A, if given.
    ldb,  -- Leading dimension of B, if given.
    trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    dest_dtype,  -- Type of the result.
    compute_dtype,  -- Type of the accumulator; xf32 for f32 at reduced precision.
    calls  -- How often the GEMM was called; 1 if the file does not say.
FROM gemm_sizes
UNION ALL
SELECT collection, path, entry_no, line, m, n, batch, k, ldd, ldc, lda, ldb,
    trans_a, trans_b, dtype, dest_dtype, compute_dtype, 1
FROM raw_logic_sizes JOIN _gemm_libraries USING (file_id)
WHERE more_indices IS NULL
UNION ALL
-- Problems that differ only in features or in the device are one size.
SELECT collection, path, min(problem_no), min(line), m, n, batch, k, ldd, ldc, lda, ldb,
    trans_a, trans_b, dtype, dest_dtype, compute_dtype, 1
FROM _bench_problems
WHERE m IS NOT NULL
GROUP BY collection, path, m, n, batch, k, ldd, ldc, lda, ldb, trans_a, trans_b, dtype, dest_dtype, compute_dtype;
