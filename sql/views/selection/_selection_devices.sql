-- The devices that the files of each collection tell apart. NULL is a value that no file names: a device with a NULL
-- `cu_count` reaches only the general files of its architecture.
CREATE VIEW _selection_devices AS
WITH named AS (
    SELECT
        collection, arch, cu_count, is_apu,
        unnest(coalesce(string_split(device_ids, ', '), [NULL])) AS device_id,
        bool_and(arch = 'fallback') OVER (PARTITION BY collection) AS only_fallbacks
    FROM _selection_files
    WHERE ships
    UNION ALL
    -- A file of other contractions than GEMMs answers no call, but it names a device.
    SELECT f.collection, l.arch, l.cu_count, l.is_apu, NULL, false
    FROM raw_logic_libraries AS l
    JOIN raw_files AS f ON f.file_id = l.file_id
    WHERE l.total_indices > 4
)
SELECT DISTINCT collection AS logic_collection, arch, cu_count, is_apu, device_id
FROM named
WHERE arch <> 'fallback' OR only_fallbacks;
