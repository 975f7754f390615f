-- Each distinct cell request that names a loaded file.
CREATE VIEW _cell_edits AS
SELECT DISTINCT f.file_id, r.collection, r.path, f.kind, r.row_no, r.column_name, coalesce(r.value, '') AS value
FROM cell_requests AS r
JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
WHERE f.status = 'loaded';
