-- The files that each kind of call can use on each device. The arguments are those of `_files_reached`.
--
-- `counts` marks those whose entries count as tuned: the tables of sizes for the device's own CU count. A device with
-- files of its own also reaches the general ones, but those were tuned on another chip.
CREATE MACRO _files_counted(kinds, devices) AS TABLE
WITH own_counts AS (
    SELECT d.device_no, d.arch, max(f.cu_count) AS cu_count
    FROM query_table(devices) AS d
    LEFT JOIN _selection_files AS f
        ON f.collection = d.logic_collection AND f.arch = d.arch AND f.cu_count = d.cu_count AND f.ships
    GROUP BY d.device_no, d.arch
)
SELECT
    r.kind_id, r.device_no, r.file_id,
    r.method NOT IN ('range', 'model') AND f.arch = d.arch AND f.cu_count IS NOT DISTINCT FROM d.cu_count AS counts
FROM _files_reached(kinds, devices) AS r
JOIN query_table(kinds) AS c USING (kind_id)
JOIN own_counts AS d USING (device_no)
JOIN _selection_files AS f ON f.file_id = r.file_id
WHERE r.refusal IS NULL
    -- Block scales (MX) are a special call too.
    AND NOT (f.block_scale_a AND c.scale_a IS NULL) AND NOT (f.block_scale_b AND c.scale_b IS NULL);
