-- The rows of `_routes` before and after an edit, for the searches that meet an edited file.
--
-- `kinds` is as in `_files_reached`, `hardware` has arch, cu_count, is_apu and device_id, and `files` is
-- `_affected_files`. The old and the new search of one kind, device and `library` share a `pair_id`.
CREATE MACRO _paired_routes(kinds, hardware, files) AS TABLE
WITH sided_devices AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY is_new, arch, cu_count, is_apu, device_id) AS device_no
    FROM (SELECT DISTINCT arch, cu_count, is_apu, device_id FROM query_table(hardware)) AS d
    CROSS JOIN (SELECT DISTINCT collection AS logic_collection, is_new FROM query_table(files))
    WHERE EXISTS (FROM query_table(files) AS f WHERE f.arch IN (d.arch, 'fallback'))
),
reached_on_sides AS MATERIALIZED (
    FROM _files_reached(kinds, 'sided_devices') WHERE file_id IN (SELECT file_id FROM query_table(files))
),
numbered_pairs AS (
    SELECT
        r.search_id, r.kind_id, r.library, r.table_no, r.file_id, r.refusal, f.is_edited,
        d.is_new, d.arch, d.cu_count, d.is_apu, d.device_id,
        dense_rank() OVER (
            ORDER BY r.kind_id, d.arch, d.cu_count NULLS FIRST, d.is_apu NULLS FIRST, d.device_id NULLS FIRST, r.library
        ) AS pair_id
    FROM _routes('reached_on_sides') AS r
    JOIN sided_devices AS d USING (device_no)
    JOIN query_table(files) AS f USING (file_id)
)
FROM numbered_pairs
QUALIFY bool_or(is_edited) OVER (PARTITION BY pair_id);
