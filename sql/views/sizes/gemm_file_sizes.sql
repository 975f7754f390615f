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
    calls,  -- How often the GEMM was called; 1 if the file does not say.
    bias,  -- Whether the call adds a bias vector; NULL if not stated.
    bias_dtype,  -- Type of the bias vector; NULL if not stated.
    activation,  -- The activation function: none, relu, gelu, ...; NULL if not stated.
    scale_a,  -- How A is scaled: none, scalar, vector, block (MX), or block_N for the bench tool's mode N; NULL if not stated.
    scale_b,  -- How B is scaled: none, scalar, vector, block (MX), or block_N for the bench tool's mode N; NULL if not stated.
    scale_c,  -- Whether C is scaled; NULL if not stated.
    scale_d,  -- Whether D is scaled; NULL if not stated.
    alpha_vector,  -- Whether alpha is a vector; NULL if not stated.
    amax,  -- Whether the call also returns the largest absolute value of D; NULL if not stated.
    sparse,  -- The sparse matrix: 0 for none, 1 for A, 2 for B; NULL if not stated.
    grouped,  -- Whether the GEMM is a member of a grouped GEMM; NULL if not stated.
    strided_batched,  -- False if the batch is an array of pointers (general batching); NULL if not stated.
    gradient,  -- Whether the call computes a gradient; NULL if not stated.
    aux,  -- Whether the call uses the auxiliary matrix E; NULL if not stated.
    alpha,  -- The factor of the product of A and B; NULL if not stated.
    beta,  -- The factor of C; NULL if not stated.
    c_equals_d,  -- Whether C and D are the same matrix; NULL if not stated.
    fp16_alt_impl,  -- Whether the call asks rocBLAS for its alternate f16 kernels; NULL if not stated.
    fp16_alt_impl_round,  -- Whether the call asks rocBLAS for the alternate f16 kernels that round; NULL if not stated.
    cu_efficiency,  -- Whether the call asks rocBLAS for the best speed per compute unit; NULL if not stated.
    stochastic_rounding,  -- Whether the call asks rocBLAS for stochastic rounding; NULL if not stated.
    compute_input_dtype,  -- The type that A and B are converted to before they are multiplied, such as bf16; NULL if not stated.
    bias_source,  -- For a gradient with a bias: the matrix that is summed, a, b or d; NULL if not stated.
    swizzle_a,  -- Whether A is stored in the swizzled order; NULL if not stated.
    swizzle_b  -- Whether B is stored in the swizzled order; NULL if not stated.
FROM gemm_sizes
UNION ALL
SELECT collection, path, entry_no, line, m, n, batch, k, ldd, ldc, lda, ldb,
    trans_a, trans_b, dtype, dest_dtype, compute_dtype, 1,
    -- An entry serves calls with many features, and states none.
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
FROM raw_logic_sizes JOIN _gemm_libraries USING (file_id)
WHERE more_indices IS NULL
UNION ALL
-- Problems that differ only in the device, or in what a library offers, are one size.
SELECT collection, path, min(problem_no), min(line), m, n, batch, k, ldd, ldc, lda, ldb,
    trans_a, trans_b, dtype, dest_dtype, compute_dtype, 1,
    bias, bias_dtype, activation, scale_a, scale_b, scale_c, scale_d, NULL, amax, NULL, grouped,
    NULL, gradient, aux, NULL, NULL, NULL, NULL, NULL, NULL, NULL, compute_input_dtype, NULL, swizzle_a, swizzle_b
FROM _bench_problem_features
GROUP BY collection, path, m, n, batch, k, ldd, ldc, lda, ldb, trans_a, trans_b, dtype, dest_dtype, compute_dtype,
    bias, bias_dtype, activation, scale_a, scale_b, scale_c, scale_d, amax, grouped, gradient, aux, compute_input_dtype,
    swizzle_a, swizzle_b;
