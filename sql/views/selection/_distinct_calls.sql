-- The distinct calls of each workload. Leading dimensions count, because they can make a solution unusable.
-- `call_id` is the `size_no` of the first listing, so it is unique within a workload.
-- DuckDB only: it groups by all columns.
CREATE VIEW _distinct_calls AS
SELECT
    file_id, m, n, batch, k, lda, ldb, ldc, ldd, trans_a, trans_b, dtype, dest_dtype, compute_dtype, compute_input_dtype,
    bias, bias_dtype, activation, scale_a, scale_b, scale_c, scale_d, alpha_vector, amax, sparse, grouped,
    strided_batched, gradient, aux, alpha, beta, c_equals_d, fp16_alt_impl, fp16_alt_impl_round, cu_efficiency,
    stochastic_rounding, bias_source, swizzle_a, swizzle_b,
    min(size_no) AS call_id,
    min(line) AS line,
    CAST(sum(calls) AS BIGINT) AS calls,
    sum(time_us) AS time_us
FROM raw_gemm_sizes
GROUP BY ALL;
