-- The distinct problems of each size list. Sizes, transposes, types and features, such as a bias, make a problem;
-- leading dimensions do not.
-- Grain: one row per (collection, path, size_no).
CREATE VIEW gemm_sizes_unique AS
WITH problems AS (
    SELECT file_id, min(size_no) AS size_no, count(*) AS listings, CAST(sum(calls) AS BIGINT) AS calls,
        sum(time_us) AS time_us
    FROM raw_gemm_sizes
    GROUP BY file_id, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, compute_dtype,
        bias, bias_dtype, activation, scale_a, scale_b, scale_c, scale_d, alpha_vector, amax, sparse, grouped,
        strided_batched, gradient, aux, alpha, beta, c_equals_d, fp16_alt_impl, fp16_alt_impl_round, cu_efficiency,
        stochastic_rounding, compute_input_dtype, bias_source, swizzle_a, swizzle_b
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
    _flops(s.dtype, CAST(s.m AS DOUBLE) * s.n * s.batch * s.k) AS flops,
    s.bias,  -- Whether the call adds a bias vector; NULL if not stated.
    s.bias_dtype,  -- Type of the bias vector; NULL if not stated.
    s.activation,  -- The activation function: none, relu, gelu, ...; NULL if not stated.
    s.scale_a,  -- How A is scaled: none, scalar, vector, block (MX), or block_N for the bench tool's mode N; NULL if not stated.
    s.scale_b,  -- How B is scaled: none, scalar, vector, block (MX), or block_N for the bench tool's mode N; NULL if not stated.
    s.scale_c,  -- Whether C is scaled; NULL if not stated.
    s.scale_d,  -- Whether D is scaled; NULL if not stated.
    s.alpha_vector,  -- Whether alpha is a vector; NULL if not stated.
    s.amax,  -- Whether the call also returns the largest absolute value of D; NULL if not stated.
    s.sparse,  -- The sparse matrix: 0 for none, 1 for A, 2 for B; NULL if not stated.
    s.grouped,  -- Whether the GEMM is a member of a grouped GEMM; NULL if not stated.
    s.strided_batched,  -- False if the batch is an array of pointers (general batching); NULL if not stated.
    s.gradient,  -- Whether the call computes a gradient; NULL if not stated.
    s.aux,  -- Whether the call uses the auxiliary matrix E; NULL if not stated.
    s.alpha,  -- The factor of the product of A and B; NULL if not stated.
    s.beta,  -- The factor of C; NULL if not stated.
    s.c_equals_d,  -- Whether C and D are the same matrix; NULL if not stated.
    s.fp16_alt_impl,  -- Whether the call asks rocBLAS for its alternate f16 kernels; NULL if not stated.
    s.fp16_alt_impl_round,  -- Whether the call asks rocBLAS for the alternate f16 kernels that round; NULL if not stated.
    s.cu_efficiency,  -- Whether the call asks rocBLAS for the best speed per compute unit; NULL if not stated.
    s.stochastic_rounding,  -- Whether the call asks rocBLAS for stochastic rounding; NULL if not stated.
    s.compute_input_dtype,  -- The type that A and B are converted to before they are multiplied, such as bf16; NULL if not stated.
    s.bias_source,  -- For a gradient with a bias: the matrix that is summed, a, b or d; NULL if not stated.
    s.swizzle_a,  -- Whether A is stored in the swizzled order; NULL if not stated.
    s.swizzle_b,  -- Whether B is stored in the swizzled order; NULL if not stated.
    p.time_us  -- Measured GPU time of all these calls together, in microseconds; only PyTorch traces have it.
FROM problems AS p
JOIN raw_gemm_sizes AS s ON s.file_id = p.file_id AND s.size_no = p.size_no
JOIN raw_files AS f ON f.file_id = p.file_id;
