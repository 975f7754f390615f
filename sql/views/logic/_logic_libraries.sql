-- Each logic file with its transposes and types in the shared vocabulary.
CREATE VIEW _logic_libraries AS
WITH role_codes AS (
    SELECT
        file_id,
        CASE
            WHEN dialect = 'classic' THEN 'classic'
            WHEN layout = 'list' AND version LIKE '4.%' THEN 'tensilelite_4'
            ELSE 'tensilelite_5'
        END AS generation,
        role,
        CASE role
            WHEN 'a' THEN coalesce(a_code, mac_a_code, data_code)
            WHEN 'b' THEN coalesce(b_code, mac_b_code, data_code)
            WHEN 'mac_a' THEN coalesce(mac_a_code, data_code)
            WHEN 'mac_b' THEN coalesce(mac_b_code, data_code)
            WHEN 'dest' THEN dest_code
            WHEN 'compute' THEN compute_code
            ELSE nullif(xdl_code, '0')
        END AS code
    FROM raw_logic_libraries
    CROSS JOIN (VALUES ('a'), ('b'), ('mac_a'), ('mac_b'), ('dest'), ('compute'), ('xdl')) AS roles (role)
),
role_types AS (
    SELECT r.file_id, r.generation, r.role, coalesce(t.dtype, r.code) AS dtype
    FROM role_codes AS r
    LEFT JOIN _logic_type_codes AS t ON t.generation = r.generation AND t.code = r.code
),
types AS (
    SELECT
        file_id,
        generation,
        -- One code can name a pair, such as fp8/bf8: A takes the first half and B the second.
        split_part(max(CASE WHEN role = 'a' THEN dtype END), '/', 1) AS a_dtype,
        split_part(max(CASE WHEN role = 'b' THEN dtype END), '/', -1) AS b_dtype,
        split_part(max(CASE WHEN role = 'mac_a' THEN dtype END), '/', 1) AS mac_a_dtype,
        split_part(max(CASE WHEN role = 'mac_b' THEN dtype END), '/', -1) AS mac_b_dtype,
        max(CASE WHEN role = 'xdl' THEN dtype END) AS xdl_dtype,
        max(CASE WHEN role = 'dest' THEN dtype END) AS dest_dtype,
        max(CASE WHEN role = 'compute' THEN dtype END) AS compute_dtype
    FROM role_types
    GROUP BY file_id, generation
)
SELECT
    l.file_id,
    f.collection,
    f.path,
    l.arch,
    l.cu_count,
    l.is_apu,
    l.devices,
    -- Only on gfx950, from version 5 on, does the runtime choose files by device id. As in `75a0, 75a3`.
    CASE WHEN l.arch = 'gfx950' AND l.version NOT LIKE '4.%' AND lower(l.devices) LIKE '%device %'
        THEN replace(lower(l.devices), 'device ', '') END AS device_ids,
    l.version,
    t.generation,
    coalesce(l.perf_metric, 'DeviceEfficiency') AS perf_metric,
    coalesce(l.use_kd_tree, false) AS use_kd_tree,
    l.library_type,
    l.library_type NOT IN ('Range', 'FreeSize', 'Prediction', 'DecisionTree') AS selects_by_size,
    l.entry_count,
    CASE WHEN NOT l.transpose_a THEN 'N' WHEN l.transpose_a AND l.conjugate_a THEN 'C' WHEN l.transpose_a THEN 'T' END
        AS trans_a,
    CASE WHEN NOT l.transpose_b THEN 'N' WHEN l.transpose_b AND l.conjugate_b THEN 'C' WHEN l.transpose_b THEN 'T' END
        AS trans_b,
    CASE WHEN t.a_dtype = t.b_dtype THEN t.a_dtype ELSE t.a_dtype || '/' || t.b_dtype END AS dtype,
    t.a_dtype,
    t.b_dtype,
    t.mac_a_dtype,
    t.mac_b_dtype,
    coalesce(t.xdl_dtype, t.mac_a_dtype || CASE WHEN t.mac_a_dtype = t.mac_b_dtype THEN '' ELSE '/' || t.mac_b_dtype END)
        AS math_dtype,
    t.dest_dtype,
    t.compute_dtype
FROM raw_logic_libraries AS l
JOIN raw_files AS f ON f.file_id = l.file_id
JOIN types AS t ON t.file_id = l.file_id;
