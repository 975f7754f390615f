-- Each GEMM logic file as the runtime sees it: its device, its features, its pool, and how its table is searched.
--
-- The build names a library after its features, as in `_Bias_HA_SAV_UA`, and pools the files of one device that have the
-- same types and name. The runtime tries the shortest name first, so the length of each part below matters.
-- DuckDB only: it reads JSON.
CREATE VIEW _selection_files AS
WITH parsed AS (
    SELECT
        l.file_id, l.collection, l.path, l.arch, l.cu_count, l.is_apu, l.device_ids, l.library_type, l.use_kd_tree,
        l.trans_a, l.trans_b, l.dtype, l.a_dtype, l.b_dtype, l.mac_a_dtype, l.mac_b_dtype, l.perf_metric, r.alt_impl,
        coalesce(l.dest_dtype, d.dest_dtype, l.dtype) AS dest_dtype,
        -- Old files name the input type here, or none, although they accumulate in a wider type.
        CASE
            WHEN r.high_precision_accumulate AND coalesce(l.compute_dtype, l.dtype) = l.dtype
                THEN coalesce(d.wide_dtype, l.compute_dtype)
            ELSE coalesce(l.compute_dtype, l.dest_dtype, l.dtype)
        END AS compute_dtype,
        coalesce(l.math_dtype = 'xf32', false) AS is_xf32,
        coalesce(r.high_precision_accumulate, false) AS accumulates_wider,
        coalesce(r.strided_batched, true) AS strided_batched,
        r.dialect = 'classic' AS is_classic,
        r.dialect <> 'classic' AND coalesce(TRY_CAST(split_part(l.version, '.', 1) AS INTEGER) >= 5, false) AS is_newer,
        l.generation,
        from_json(r.problem_type, '{
            "UseBias": "BOOLEAN", "BiasDataTypeList": ["VARCHAR"], "ActivationType": "VARCHAR",
            "ActivationComputeDataType": "VARCHAR", "UseScaleAB": "VARCHAR", "UseScaleCD": "BOOLEAN",
            "UseScaleAlphaVec": "BIGINT", "UseE": "BOOLEAN", "Gradient": "BOOLEAN", "GroupedGemm": "BOOLEAN",
            "Sparse": "BIGINT", "OutputAmaxD": "BOOLEAN", "SupportUserArgs": "BOOLEAN", "StochasticRounding": "BOOLEAN",
            "MXBlockA": "BOOLEAN", "MXBlockB": "BOOLEAN", "SwizzleTensorA": "BOOLEAN", "SwizzleTensorB": "BOOLEAN",
            "BiasSrc": "VARCHAR"
        }') AS stated
    FROM _logic_libraries AS l
    JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
    LEFT JOIN _default_dtypes AS d ON d.dtype = l.dtype
    WHERE coalesce(r.total_indices, 4) <= 4
),
type_names AS (
    SELECT generation, list(code ORDER BY code) AS codes, list(dtype ORDER BY code) AS dtypes
    FROM _logic_type_codes
    GROUP BY generation
),
featured AS (
    SELECT
        file_id, collection, path, arch, cu_count, is_apu, device_ids, library_type, use_kd_tree, is_classic, is_newer,
        trans_a, trans_b, dtype, a_dtype, b_dtype, mac_a_dtype, mac_b_dtype, dest_dtype, compute_dtype, is_xf32,
        accumulates_wider, strided_batched, perf_metric, alt_impl,
        coalesce(stated.UseBias, false) AS bias,
        coalesce(
            list_transform(stated.BiasDataTypeList, lambda code: t.dtypes[list_position(t.codes, code)]),
            [mac_a_dtype, compute_dtype, dest_dtype]
        ) AS bias_dtypes,
        lower(coalesce(stated.BiasSrc, 'D')) AS bias_source,
        CASE stated.ActivationType WHEN 'all' THEN '_A' WHEN 'hipblaslt_all' THEN '_HA' END AS activation_part,
        coalesce(t.dtypes[list_position(t.codes, stated.ActivationComputeDataType)], compute_dtype) AS activation_dtype,
        CASE
            WHEN lower(stated.UseScaleAB) IN ('scalar', 'true', '1') THEN 'scalar'
            WHEN lower(stated.UseScaleAB) = 'vector' THEN 'vector'
            ELSE 'none'
        END AS scale_ab,
        coalesce(stated.UseScaleCD, false) AS scale_cd,
        coalesce(stated.UseScaleAlphaVec, 0) AS alpha_vector,
        coalesce(stated.UseE, false) AS aux,
        coalesce(stated.Gradient, false) AS gradient,
        coalesce(stated.GroupedGemm, false) AS grouped,
        coalesce(stated.Sparse, 0) AS sparse,
        coalesce(stated.OutputAmaxD, false) AS amax,
        coalesce(stated.StochasticRounding, false) AS stochastic_rounding,
        coalesce(stated.MXBlockA, false) AS block_scale_a,
        coalesce(stated.MXBlockB, false) AS block_scale_b,
        coalesce(stated.SupportUserArgs, true) AND NOT is_classic AS user_args,
        concat(CASE WHEN stated.SwizzleTensorA THEN 'A' END, CASE WHEN stated.SwizzleTensorB THEN 'B' END) AS swizzled
    FROM parsed
    JOIN type_names AS t USING (generation)
),
named AS (
    SELECT
        file_id,
        concat(
            activation_part,
            CASE WHEN bias THEN '_Bias' END,
            CASE WHEN aux AND gradient THEN '_Grad' WHEN aux THEN '_Aux' END,
            CASE WHEN grouped THEN '_GG' WHEN NOT strided_batched THEN '_GB' END,
            CASE scale_ab WHEN 'scalar' THEN '_SAB' WHEN 'vector' THEN '_SABV' END,
            CASE WHEN scale_cd THEN '_SCD' END,
            CASE WHEN alpha_vector > 0 THEN '_SAV' END,
            CASE WHEN user_args THEN '_UA' END
        ) AS pool_name
    FROM featured
)
SELECT
    file_id, collection, path, arch, cu_count, is_apu, device_ids, library_type, is_classic, is_newer,
    trans_a, trans_b, dtype, a_dtype, b_dtype, mac_a_dtype, mac_b_dtype, dest_dtype, compute_dtype, is_xf32,
    accumulates_wider, strided_batched, perf_metric, alt_impl, bias, bias_dtypes, bias_source,
    activation_part IS NOT NULL AS activation,
    activation_dtype, scale_ab, scale_cd, alpha_vector, aux, gradient, grouped, sparse, amax, stochastic_rounding,
    block_scale_a, block_scale_b, swizzled, pool_name,
    file_id NOT IN (SELECT file_id FROM _unbuilt_files) AS ships,
    CAST(row(
        collection, is_classic, arch, cu_count, is_apu, device_ids, trans_a, trans_b, dtype, mac_a_dtype, mac_b_dtype,
        dest_dtype, compute_dtype, accumulates_wider, is_xf32, sparse, perf_metric, alt_impl, stochastic_rounding,
        block_scale_a, block_scale_b, swizzled, pool_name
    ) AS VARCHAR) AS pool,
    -- NULL for a FreeSize file, which never answers. A distance whose rule we do not know counts as a model.
    CASE
        WHEN library_type = 'Equality' THEN 'exact'
        WHEN library_type = 'Range' THEN 'range'
        WHEN library_type = 'GridBased' THEN CASE WHEN use_kd_tree AND is_newer THEN 'kd_tree' ELSE 'grid' END
        WHEN library_type = 'Euclidean' THEN 'nearest'
        WHEN library_type <> 'FreeSize' THEN 'model'
    END AS method
FROM featured
JOIN named USING (file_id);
