-- Calls of `_distinct_calls`, each with `kind_id`: the first `call_id` that has its transposes, types and features.
CREATE MACRO _with_kind_id(some_calls) AS TABLE
SELECT
    *,
    min(call_id) OVER (PARTITION BY
        trans_a, trans_b, dtype, dest_dtype, compute_dtype, compute_input_dtype, bias, bias_dtype, activation,
        scale_a, scale_b, scale_c, scale_d, alpha_vector, amax, sparse, grouped, strided_batched, gradient, aux,
        fp16_alt_impl, fp16_alt_impl_round, cu_efficiency, stochastic_rounding
    ) AS kind_id
FROM query_table(some_calls);
