-- The logic files that the results of each name may retune, or one row without a `file_id` that says why there is none.
-- `measured_problems` has the rows of `_retune_problems`.
--
-- A file must have the result's transposes, types, features, unit and device. The features are read from the start of
-- the result's name. A file for the device's number of compute units goes before the general one.
CREATE MACRO _retune_pairs(logic_collection, measured_problems) AS TABLE
WITH result_names AS MATERIALIZED (
    SELECT
        r.results_file_id, r.setup_id, r.solution_id, r.line, s.solution AS name,
        coalesce(_name_type(s.solution), '') AS name_type
    FROM (
        SELECT p.results_file_id, p.setup_id, r.solution_id, min(r.line) AS line
        FROM raw_bench_results AS r
        JOIN query_table(measured_problems) AS p ON p.results_file_id = r.file_id AND p.problem_id = r.problem_id
        GROUP BY ALL
    ) AS r
    JOIN raw_bench_solutions AS s ON s.file_id = r.results_file_id AND s.solution_id = r.solution_id
),
setups AS MATERIALIZED (
    SELECT p.*, t.name_type
    FROM (SELECT DISTINCT results_file_id, setup_id, name_type FROM result_names) AS t
    JOIN query_table(measured_problems) AS p ON p.results_file_id = t.results_file_id AND p.problem_id = t.setup_id
),
libraries AS (
    SELECT
        f.*, t.name_types,
        concat(f.arch, ' with ' || f.cu_count || ' CUs', CASE WHEN f.is_apu THEN ' (APU)' END, ' (' || f.device_ids || ')')
            AS device
    FROM _selection_files AS f
    SEMI JOIN (SELECT file_id FROM _logic_libraries WHERE selects_by_size) AS sized USING (file_id)
    LEFT JOIN (
        SELECT file_id, list(DISTINCT _name_type(name)) AS name_types FROM raw_logic_solutions GROUP BY file_id
    ) AS t USING (file_id)
    WHERE f.collection = logic_collection
),
of_same_types AS (
    SELECT
        s.results_file_id, s.setup_id, s.name_type, l.file_id, l.device, l.cu_count IS NULL AS is_general,
        l.alt_impl IS NOT NULL AS is_variant,
        s.cu_count IS NOT NULL AS knows_cu_count,
        s.name_type = '' OR [
            l.bias, l.activation, l.gradient, l.aux AND NOT l.gradient, l.grouped, NOT l.strided_batched AND NOT l.grouped,
            l.scale_ab = 'scalar', l.scale_ab = 'vector', l.scale_cd, l.alpha_vector > 0, l.amax, l.sparse = 1, l.sparse = 2,
            contains(l.swizzled, 'A'), contains(l.swizzled, 'B'), l.block_scale_a, l.block_scale_b,
            l.bias AND l.bias_source = 'a', l.bias AND l.bias_source = 'b'
        ] = list_transform([
            'Bias', '_H?A[SHBDI]?_', '_Grad|BiasSrc', '_Aux', '_GG_', '_GB_',
            '_SAB_', '_SABV_', '_SCD_', '_SAV', '_AmaxD', '_SPA', '_SPB',
            '_STA_', '_STB_', '_MXA', '_MXB', 'BiasSrcA', 'BiasSrcB'
        ], lambda word: regexp_matches(s.name_type || '_', word)) AS has_features,
        -- Releases spell features in other ways, so the type in a name of the file's own counts too.
        has_features OR coalesce(list_contains(l.name_types, s.name_type), false) AS has_type,
        coalesce(s.arch = l.arch, true) AND coalesce(s.cu_count = l.cu_count, true) AS has_device,
        s.per_cu = (l.perf_metric = 'CUEfficiency') AS has_unit
    FROM setups AS s
    JOIN libraries AS l ON s.m IS NOT NULL
        AND _types_fit(l.arch, l.trans_a, l.trans_b, l.dtype, l.dest_dtype, s.trans_a, s.trans_b, s.dtype, s.dest_dtype)
        AND coalesce(s.compute_dtype = CASE WHEN l.is_xf32 THEN 'xf32' ELSE l.compute_dtype END, NOT l.is_xf32)
),
closest AS (
    FROM of_same_types
    WHERE has_type
    QUALIFY rank() OVER (
        PARTITION BY results_file_id, setup_id, name_type
        ORDER BY has_device DESC, has_unit DESC, knows_cu_count AND is_general, has_features DESC, is_variant
    ) = 1
),
verdicts AS (
    SELECT
        s.results_file_id, s.setup_id, s.name_type,
        list(c.file_id) AS file_ids,
        string_agg(DISTINCT c.device, ', ' ORDER BY c.device) AS devices,
        coalesce(bool_and(c.has_device) AND count(DISTINCT c.device) > 1, false) AS needs_device,
        CASE
            WHEN s.m IS NULL THEN 'its problem is not a plain GEMM'
            WHEN devices IS NULL THEN concat(
                'no logic file with a table of sizes has its problem type, ',
                coalesce(nullif(s.name_type, ''), concat(s.trans_a, s.trans_b, ' ', s.dtype))
            )
            WHEN NOT bool_and(c.has_device) THEN concat(
                'it was measured on ', coalesce(s.arch, 'a device'), ' with ' || s.cu_count || ' CUs',
                ', but the logic is for ', devices
            )
            WHEN NOT bool_and(c.has_unit) THEN 'the scores have different units (GFLOPS, and GFLOPS per compute unit)'
            WHEN needs_device THEN concat(
                'it could be for any of ', devices, '; pass --arch or --cu-count, or name the logic of one device'
            )
        END AS refusal
    FROM setups AS s
    LEFT JOIN closest AS c USING (results_file_id, setup_id, name_type)
    GROUP BY s.results_file_id, s.setup_id, s.name_type, s.m, s.trans_a, s.trans_b, s.dtype, s.arch, s.cu_count
)
SELECT
    results_file_id, setup_id, solution_id, line, name, refusal, needs_device,
    unnest(CASE WHEN refusal IS NULL THEN file_ids ELSE [NULL] END) AS file_id
FROM result_names
JOIN verdicts USING (results_file_id, setup_id, name_type);
