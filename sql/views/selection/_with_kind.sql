-- The rows of `calls`, each with `kind_id`: the first `call_id` with the same transposes, types and features.
-- Calls of one kind reach the same files.
CREATE MACRO _with_kind(calls) AS TABLE
SELECT
    *,
    min(call_id) OVER (PARTITION BY
        trans_a, trans_b, dtype, dest_dtype, compute_dtype, compute_input_dtype, bias, bias_dtype, activation,
        scale_a, scale_b, scale_c, scale_d, alpha_vector, amax, sparse, grouped, strided_batched, gradient, aux,
        fp16_alt_impl, fp16_alt_impl_round, cu_efficiency, stochastic_rounding
    ) AS kind_id
FROM query_table(calls);
