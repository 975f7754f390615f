-- The names among a key's that are compared only if the call states them. A MoE look-up ignores `act_type`.
CREATE MACRO _aiter_options(key_columns, padding) AS
list_filter(
    key_columns,
    lambda name: name NOT IN ('B', 'M', 'N', 'K', 'token', 'model_dim', 'inter_dim', 'expert', 'topk')
        AND (name <> 'act_type' OR padding IS DISTINCT FROM 'moe')
);
