-- Each collection of traces with each collection of operator files.
CREATE VIEW _trace_pairs AS
SELECT t.collection, p.collection AS profile_collection
FROM (SELECT DISTINCT collection FROM raw_files WHERE kind = 'trace') AS t
CROSS JOIN (SELECT DISTINCT collection FROM _operator_files) AS p;
