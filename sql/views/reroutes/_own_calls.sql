-- The calls that each file was made for, as kinds for `_files_reached`: one with every feature that the file offers
-- (`is_full`), and a plain one. `files` has rows of `_selection_files`. Equal calls share a `kind_id`.
CREATE MACRO _own_calls(files) AS TABLE
WITH stated AS (
    SELECT
        f.file_id,
        v.is_full,
        {
            'trans_a': f.trans_a, 'trans_b': f.trans_b, 'dtype': CASE WHEN f.is_xf32 THEN 'xf32' ELSE f.dtype END,
            'dest_dtype': f.dest_dtype,
            -- Left open, so that `library` tells files apart by how they multiply and accumulate.
            'compute_dtype': CAST(NULL AS VARCHAR), 'compute_input_dtype': CAST(NULL AS VARCHAR),
            'bias': v.is_full AND f.bias, 'bias_dtype': CAST(NULL AS VARCHAR),
            'activation': CASE WHEN v.is_full AND f.activation THEN 'relu' ELSE 'none' END,
            'scale_a': CASE WHEN f.block_scale_a THEN 'block' WHEN v.is_full THEN f.scale_ab ELSE 'none' END,
            'scale_b': CASE WHEN f.block_scale_b THEN 'block' WHEN v.is_full THEN f.scale_ab ELSE 'none' END,
            'scale_c': v.is_full AND f.scale_cd, 'scale_d': v.is_full AND f.scale_cd,
            'alpha_vector': v.is_full AND f.alpha_vector IN (1, 3),
            'amax': f.amax, 'sparse': f.sparse, 'grouped': f.grouped, 'strided_batched': f.strided_batched,
            'gradient': f.gradient, 'aux': f.aux,
            'fp16_alt_impl': f.alt_impl IS NOT DISTINCT FROM 'Fp16AltImpl',
            'fp16_alt_impl_round': f.alt_impl IS NOT DISTINCT FROM 'Fp16AltImplRound',
            'cu_efficiency': f.perf_metric = 'CUEfficiency', 'stochastic_rounding': f.stochastic_rounding
        } AS own_call
    FROM query_table(files) AS f
    CROSS JOIN (VALUES (true), (false)) AS v (is_full)
)
SELECT file_id, is_full, dense_rank() OVER (ORDER BY own_call) AS kind_id, unnest(own_call)
FROM stated;
