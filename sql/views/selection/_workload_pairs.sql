-- Each synced workload with each collection of logic files.
CREATE VIEW _workload_pairs AS
SELECT w.collection, w.path, l.collection AS logic_collection
FROM raw_files AS w
CROSS JOIN (SELECT DISTINCT collection FROM raw_files WHERE kind = 'logic') AS l
WHERE w.file_id IN (SELECT file_id FROM raw_gemm_sizes);
