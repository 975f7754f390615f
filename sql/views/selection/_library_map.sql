-- What the runtime picks at each of many sizes, for the calls that one logic file is made for: the explorer's kernel map.
--
-- The calls have the file's transposes and types, and use every feature that it offers. They run on its device, so
-- another file may answer, as a grid does between exact entries. `sizes` has a unique `call_id`, and m, n, batch and k.
-- Each size gets one row for each collection in the list `searched`.
CREATE MACRO _library_map(file_collection, file_path, searched, sizes) AS TABLE
WITH mapped_file AS MATERIALIZED (
    FROM _selection_files WHERE collection = file_collection AND path = file_path
),
mapped_calls AS MATERIALIZED (
    SELECT
        s.call_id, s.call_id AS line, 1 AS calls, s.m, s.n, s.batch, s.k,
        NULL::BIGINT AS lda, NULL::BIGINT AS ldb, NULL::BIGINT AS ldc, NULL::BIGINT AS ldd,
        NULL::DOUBLE AS alpha, NULL::DOUBLE AS beta, NULL::BOOLEAN AS c_equals_d,
        NULL::VARCHAR AS bias_dtype,
        c.* REPLACE (
            f.dtype AS dtype,
            CASE WHEN f.is_xf32 THEN 'xf32' ELSE f.compute_dtype END AS compute_dtype,
            f.mac_a_dtype AS compute_input_dtype,
            CASE WHEN f.activation_dtype = f.compute_dtype THEN c.activation ELSE 'none' END AS activation
        )
    FROM query_table(sizes) AS s
    CROSS JOIN mapped_file AS f
    CROSS JOIN (SELECT unnest(_call_served(f, f)) FROM mapped_file AS f) AS c
),
mapped_devices AS MATERIALIZED (
    SELECT unnest(searched) AS logic_collection, arch, cu_count, is_apu, split_part(device_ids, ', ', 1) AS device_id
    FROM mapped_file
),
-- A call does not state its runtime, so the other runtime answers it too.
own_answers AS (
    SELECT s.*
    FROM _selections('mapped_calls', 'mapped_devices', true) AS s
    CROSS JOIN mapped_file AS f
    WHERE s.library IS NULL OR s.library = CASE WHEN f.is_classic THEN 'Tensile' ELSE 'TensileLite' END
)
SELECT
    d.logic_collection, c.call_id, c.m, c.n, c.batch, c.k,
    a.logic_file_id, a.logic_path, a.logic_line, a.solution_position, a.solution_name, a.fingerprint,
    coalesce(a.match, 'none') AS match,
    coalesce(a.reason, 'only another runtime answers this size') AS reason
FROM mapped_calls AS c
CROSS JOIN mapped_devices AS d
LEFT JOIN own_answers AS a ON a.call_id = c.call_id AND a.logic_collection = d.logic_collection;
