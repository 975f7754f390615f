-- For each kind of call on each device: the files with its transposes and types, and why it cannot use them, if so.
--
-- `kinds` has `kind_id` and the transposes, types and features of `gemm_sizes`. `devices` has `device_no` and the
-- columns of `_selection_devices`. `refusal` is NULL for a file that the call reaches. `step` orders the files as the
-- runtime tries them.
--
-- What a call does not state is NULL, and a comparison with NULL refuses nothing. `library` then holds what the file
-- has in its place, and each `library` gets a search of its own.
CREATE MACRO _files_reached(kinds, devices) AS TABLE
WITH on_device AS (
    SELECT
        f.*,
        d.device_no,
        d.arch AS device_arch,
        -- Device 75a3 falls back to the files of 75a0.
        list_max(list_intersect(string_split(f.device_ids, ', '), [d.device_id, replace(d.device_id, '75a3', '75a0')]))
            AS matched_id
    FROM query_table(devices) AS d
    JOIN _selection_files AS f ON f.collection = d.logic_collection
    WHERE f.ships
        AND f.arch IN (d.arch, 'fallback')
        AND (f.cu_count IS NULL OR f.cu_count = d.cu_count)
        AND (f.is_apu IS NULL OR f.is_apu = d.is_apu)
),
asked AS (
    SELECT
        *,
        split_part(replace(dtype, 'xf32', 'f32'), '/', 1) AS a_type,
        replace(compute_dtype, 'xf32', 'f32') AS compute_type,
        coalesce('xf32' IN (dtype, compute_dtype), false) AS wants_xf32
    FROM query_table(kinds)
)
SELECT
    c.kind_id, f.device_no, f.file_id, f.path, f.pool, f.pool_name, f.method,
    concat_ws(
        ' ',
        CASE WHEN f.is_classic THEN 'Tensile' ELSE 'TensileLite' END,
        CASE WHEN c.trans_a IS NULL OR c.trans_b IS NULL THEN f.trans_a || f.trans_b END,
        CASE WHEN c.dtype IS NULL OR c.dest_dtype IS NULL
            THEN concat_ws('->', f.dtype, nullif(f.dest_dtype, f.dtype)) END,
        CASE WHEN c.dtype IS NULL AND f.is_xf32 THEN 'xf32' END,
        CASE WHEN (c.dtype IS NULL OR c.compute_dtype IS NULL) AND f.accumulates_wider THEN 'HighPrecisionAccumulate' END,
        CASE WHEN (c.dtype IS NULL OR c.compute_dtype IS NULL) AND (f.a_dtype, f.b_dtype) <> (f.mac_a_dtype, f.mac_b_dtype)
            THEN 'multiplied as ' || f.mac_a_dtype END,
        CASE WHEN c.bias IS NULL AND f.bias THEN 'bias' END,
        CASE WHEN c.activation IS NULL AND f.activation THEN 'activation' END,
        CASE WHEN c.scale_a IS NULL AND c.scale_b IS NULL THEN nullif(f.scale_ab, 'none') || ' scales' END,
        CASE WHEN (c.scale_a IS NULL AND f.block_scale_a) OR (c.scale_b IS NULL AND f.block_scale_b) THEN 'MX' END,
        CASE WHEN c.scale_c IS NULL AND c.scale_d IS NULL AND f.scale_cd THEN 'UseScaleCD' END,
        CASE WHEN c.alpha_vector IS NULL AND f.alpha_vector > 0 THEN 'UseScaleAlphaVec' END,
        CASE WHEN c.amax IS NULL AND f.amax THEN 'OutputAmaxD' END,
        CASE WHEN c.aux IS NULL AND f.aux THEN 'UseE' END,
        CASE WHEN c.gradient IS NULL AND f.gradient THEN 'Gradient' END,
        CASE WHEN c.bias_source IS NULL AND c.bias IS NOT false AND f.bias AND f.bias_source <> 'd'
            THEN 'BiasSrc=' || upper(f.bias_source) END,
        CASE WHEN c.grouped IS NULL AND f.grouped THEN 'GroupedGemm' END,
        CASE WHEN c.strided_batched IS NULL AND NOT f.strided_batched THEN 'general batching' END,
        CASE WHEN c.sparse IS NULL THEN 'Sparse=' || nullif(f.sparse, 0) END,
        CASE WHEN c.stochastic_rounding IS NULL AND f.stochastic_rounding THEN 'StochasticRounding' END,
        CASE WHEN c.fp16_alt_impl IS NULL THEN f.alt_impl END,
        CASE WHEN c.cu_efficiency IS NULL THEN nullif(f.perf_metric, 'DeviceEfficiency') END,
        CASE WHEN c.swizzle_a IS NULL OR c.swizzle_b IS NULL THEN 'swizzled ' || nullif(f.swizzled, '') END
    ) AS library,
    CASE
        -- These must be equal.
        WHEN f.accumulates_wider <> (_element_bytes(c.compute_type) > _element_bytes(c.a_type))
            THEN 'differs in HighPrecisionAccumulate'
        -- The narrower input is the type that is multiplied, unless the call names one or the file multiplies a pair.
        WHEN c.compute_type IS NOT NULL AND NOT CASE
            WHEN c.compute_input_dtype IS NOT NULL
                THEN _dtype_on(f.device_arch, f.mac_a_dtype)
                    = _dtype_on(f.device_arch, split_part(c.compute_input_dtype, '/', 1))
            WHEN c.dtype IS NULL THEN true
            WHEN f.mac_a_dtype <> f.mac_b_dtype OR (f.a_dtype LIKE '%8%' AND f.b_dtype LIKE '%8%')
                THEN f.mac_a_dtype = f.a_dtype AND f.mac_b_dtype = f.b_dtype
            WHEN _element_bytes(f.b_dtype) < _element_bytes(f.a_dtype) THEN f.mac_a_dtype = f.b_dtype
            ELSE f.mac_a_dtype = f.a_dtype
        END THEN 'multiplies in ' || f.mac_a_dtype
        WHEN f.gradient <> c.gradient THEN 'differs in Gradient'
        WHEN f.aux <> c.aux THEN 'differs in UseE'
        WHEN f.grouped <> c.grouped THEN 'differs in GroupedGemm'
        WHEN f.strided_batched <> c.strided_batched THEN 'differs in StridedBatched'
        WHEN f.sparse <> c.sparse THEN 'differs in Sparse'
        WHEN f.amax <> c.amax THEN 'differs in OutputAmaxD'
        WHEN f.is_classic AND f.stochastic_rounding <> c.stochastic_rounding THEN 'differs in StochasticRounding'
        WHEN f.block_scale_a <> (c.scale_a LIKE 'block%') OR f.block_scale_b <> (c.scale_b LIKE 'block%')
            THEN 'differs in block scales (MX)'
        WHEN contains(f.swizzled, 'A') <> c.swizzle_a OR contains(f.swizzled, 'B') <> c.swizzle_b THEN 'differs in swizzling'
        -- A library may offer these without the call using them.
        WHEN c.bias AND NOT f.bias THEN 'has no bias'
        WHEN c.bias AND NOT list_contains(f.bias_dtypes, c.bias_dtype) THEN 'has no bias of type ' || c.bias_dtype
        WHEN c.bias AND c.gradient AND f.bias_source <> c.bias_source THEN 'differs in BiasSrc'
        WHEN c.activation <> 'none' AND NOT f.activation THEN 'has no activation'
        WHEN c.activation <> 'none' AND f.activation_dtype <> c.compute_type
            THEN 'has no activation in ' || c.compute_type
        WHEN c.scale_a IN ('scalar', 'vector') AND c.scale_a <> f.scale_ab THEN 'has no ' || c.scale_a || ' scale of A'
        WHEN c.scale_b IN ('scalar', 'vector') AND c.scale_b <> f.scale_ab THEN 'has no ' || c.scale_b || ' scale of B'
        WHEN (c.scale_c OR c.scale_d) AND NOT f.scale_cd THEN 'has no scales of C and D'
        WHEN c.alpha_vector AND f.alpha_vector NOT IN (1, 3) THEN 'has no vector alpha'
        -- Only a call that asks for one of these reaches it.
        WHEN (f.alt_impl = 'Fp16AltImpl' AND NOT c.fp16_alt_impl)
            OR (f.alt_impl = 'Fp16AltImplRound' AND NOT coalesce(c.fp16_alt_impl_round, c.fp16_alt_impl))
            THEN 'is only for calls that ask for ' || f.alt_impl
        WHEN f.perf_metric <> 'DeviceEfficiency' AND NOT (c.cu_efficiency AND f.perf_metric = 'CUEfficiency')
            AND c.cu_efficiency IS NOT NULL THEN 'is only for calls that ask for ' || f.perf_metric
        WHEN f.method IS NULL THEN 'is a FreeSize library, which never answers'
    END AS refusal,
    -- Smaller comes first, and false is smaller than true. Pools with the same step are a tie.
    {
        'as_plain_f32': c.wants_xf32 AND NOT f.is_xf32,  -- An xf32 call that finds nothing is tried again as f32.
        'is_fallback': f.arch = 'fallback',
        'any_apu': f.is_apu IS NULL,
        'device_id': -coalesce(TRY_CAST('0x' || f.matched_id AS BIGINT), 0),
        'any_cu_count': f.cu_count IS NULL,
        'plain_metric': f.perf_metric = 'DeviceEfficiency',
        'alt_impl': -length(coalesce(f.alt_impl, '')),
        'name_length': length(f.pool_name)
    } AS step
FROM asked AS c
CROSS JOIN on_device AS f
WHERE (f.device_ids IS NULL OR f.matched_id IS NOT NULL)
    AND _types_fit(f.device_arch, f.trans_a, f.trans_b, f.dtype, f.dest_dtype, c.trans_a, c.trans_b, c.dtype, c.dest_dtype)
    AND (c.wants_xf32 OR NOT f.is_xf32 OR (c.dtype IS NULL AND c.compute_dtype IS NULL));
