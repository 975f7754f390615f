-- The launches of each collection's pooled traces whose time is unknown. Nothing is known of a `ragged` one.
CREATE VIEW _trace_untimed_launches AS
SELECT collection, path, line, false AS ragged
FROM _trace_launches
WHERE measured_us IS NULL
UNION ALL
SELECT f.collection, f.path, r.line, true AS ragged
FROM raw_trace_ragged AS r
JOIN raw_files AS f ON f.file_id = r.file_id
JOIN trace_files AS t ON t.collection = f.collection AND t.path = f.path
WHERE t.pooled;
