-- The rows of `calls`, each with `kind_id`: the first `call_id` with the same transposes, types and features.
-- Calls of one kind reach the same files. A window would be shorter, but it sorts every call by all these columns.
CREATE MACRO _with_kind(calls) AS TABLE
WITH calls_and_kinds AS MATERIALIZED (
    SELECT
        *,
        struct_pack(
            trans_a, trans_b, dtype, dest_dtype, compute_dtype, compute_input_dtype, bias, bias_dtype, activation,
            scale_a, scale_b, scale_c, scale_d, alpha_vector, amax, sparse, grouped, strided_batched, gradient, aux,
            fp16_alt_impl, fp16_alt_impl_round, cu_efficiency, stochastic_rounding, bias_source, swizzle_a, swizzle_b
        ) AS kind
    FROM query_table(calls)
)
SELECT c.* EXCLUDE (kind), k.kind_id
FROM calls_and_kinds AS c
LEFT JOIN (SELECT kind, min(call_id) AS kind_id FROM calls_and_kinds GROUP BY kind) AS k
    ON k.kind IS NOT DISTINCT FROM c.kind;
