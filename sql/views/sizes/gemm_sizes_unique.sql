-- The distinct problems of each size list. Sizes, transposes and types make a problem; leading dimensions do not.
-- Grain: one row per (collection, path, size_no).
CREATE VIEW gemm_sizes_unique AS
WITH problems AS (
    SELECT file_id, min(size_no) AS size_no, count(*) AS listings, CAST(sum(calls) AS BIGINT) AS calls
    FROM raw_gemm_sizes
    GROUP BY file_id, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, compute_dtype
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    s.size_no,  -- The first row of `gemm_sizes` that names the GEMM.
    s.line,  -- The line where the file first names the GEMM.
    s.m,  -- Rows of the result.
    s.n,  -- Columns of the result.
    s.batch,  -- Batch count.
    s.k,  -- The summed dimension.
    s.ldd,  -- Leading dimension of D where the list first names the GEMM, if given.
    s.ldc,  -- Leading dimension of C where the list first names the GEMM, if given.
    s.lda,  -- Leading dimension of A where the list first names the GEMM, if given.
    s.ldb,  -- Leading dimension of B where the list first names the GEMM, if given.
    s.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    s.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    s.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    s.dest_dtype,  -- Type of the result.
    s.compute_dtype,  -- Type of the accumulator; xf32 for f32 at reduced precision.
    p.listings,  -- How many rows of `gemm_sizes` name the GEMM.
    p.calls,  -- The calls of the GEMM in the whole file.
    -- Floating-point operations of one call: 2 m n batch k, and four times that for complex types.
    _flops(s.dtype, CAST(s.m AS DOUBLE) * s.n * s.batch * s.k) AS flops
FROM problems AS p
JOIN raw_gemm_sizes AS s ON s.file_id = p.file_id AND s.size_no = p.size_no
JOIN raw_files AS f ON f.file_id = p.file_id;
