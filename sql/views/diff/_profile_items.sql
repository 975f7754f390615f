-- How many rows each operator file has, and how many of them are measured.
CREATE MACRO _profile_items(wanted_collection) AS TABLE
SELECT f.path, count(r.file_id) AS items, count(r.latency_us) AS measurements
FROM raw_files AS f
LEFT JOIN raw_profile_rows AS r ON r.file_id = f.file_id
WHERE f.collection = wanted_collection AND f.kind = 'profile'
GROUP BY f.path;
