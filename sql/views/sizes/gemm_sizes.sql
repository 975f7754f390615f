-- The GEMM sizes that size lists name. What a file does not say is NULL.
-- Grain: one row per (collection, path, size_no); a size that is listed twice has two.
CREATE VIEW gemm_sizes AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    s.size_no,  -- Place in the file, from 1; each size of a Range has its own.
    s.line,  -- The line that names the size.
    s.m,  -- Rows of the result.
    s.n,  -- Columns of the result.
    s.batch,  -- Batch count.
    s.k,  -- The summed dimension.
    s.ldd,  -- Leading dimension of D, if given.
    s.ldc,  -- Leading dimension of C, if given.
    s.lda,  -- Leading dimension of A, if given.
    s.ldb,  -- Leading dimension of B, if given.
    s.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    s.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    s.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    s.dest_dtype,  -- Type of the result.
    s.compute_dtype,  -- Type of the accumulator; xf32 for f32 at reduced precision.
    s.calls  -- How often the GEMM was called; 1 if the file does not say.
FROM raw_gemm_sizes AS s
JOIN raw_files AS f ON f.file_id = s.file_id;
