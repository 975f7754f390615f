-- How many launches each trace has.
CREATE MACRO _trace_items(wanted_collection) AS TABLE
SELECT f.path, count(k.file_id) AS items
FROM raw_files AS f
LEFT JOIN raw_trace_kernels AS k ON k.file_id = f.file_id
WHERE f.collection = wanted_collection AND f.kind = 'trace'
GROUP BY f.path;
