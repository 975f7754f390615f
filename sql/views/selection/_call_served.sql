-- The call that uses every feature which two rows of `_selection_files` both offer. All else is as `own` needs it.
-- It has no bias type. An f32 file serves xf32 calls too.
CREATE MACRO _call_served(own, also) AS {
    'trans_a': own.trans_a, 'trans_b': own.trans_b,
    'dtype': CASE WHEN own.is_xf32 OR also.is_xf32 THEN 'xf32' ELSE own.dtype END, 'dest_dtype': own.dest_dtype,
    -- Left open, so that `library` tells files apart by how they multiply and accumulate.
    'compute_dtype': CAST(NULL AS VARCHAR), 'compute_input_dtype': CAST(NULL AS VARCHAR),
    'bias': own.bias AND also.bias, 'bias_source': own.bias_source,
    'activation': CASE WHEN own.activation AND also.activation THEN 'relu' ELSE 'none' END,
    'scale_a': CASE WHEN own.block_scale_a THEN 'block' WHEN own.scale_ab = also.scale_ab THEN also.scale_ab ELSE 'none' END,
    'scale_b': CASE WHEN own.block_scale_b THEN 'block' WHEN own.scale_ab = also.scale_ab THEN also.scale_ab ELSE 'none' END,
    'scale_c': own.scale_cd AND also.scale_cd, 'scale_d': own.scale_cd AND also.scale_cd,
    'alpha_vector': own.alpha_vector IN (1, 3) AND also.alpha_vector IN (1, 3),
    'amax': own.amax, 'sparse': own.sparse, 'grouped': own.grouped,
    'strided_batched': own.strided_batched, 'gradient': own.gradient, 'aux': own.aux,
    'fp16_alt_impl': own.alt_impl IS NOT DISTINCT FROM 'Fp16AltImpl',
    'fp16_alt_impl_round': own.alt_impl IS NOT DISTINCT FROM 'Fp16AltImplRound',
    'cu_efficiency': own.perf_metric = 'CUEfficiency', 'stochastic_rounding': own.stochastic_rounding,
    'swizzle_a': contains(own.swizzled, 'A'), 'swizzle_b': contains(own.swizzled, 'B')
};
