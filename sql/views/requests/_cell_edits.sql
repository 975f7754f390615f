-- Each distinct cell request that names a loaded file. The name of a typed table's column is replaced by its heading.
CREATE VIEW _cell_edits AS
SELECT DISTINCT
    f.file_id, r.collection, r.path, f.kind, r.row_no,
    coalesce(by_heading.heading, by_name.heading, r.column_name) AS column_name, coalesce(r.value, '') AS value
FROM cell_requests AS r
JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
LEFT JOIN raw_csv_columns AS by_heading ON by_heading.file_id = f.file_id AND by_heading.heading = r.column_name
LEFT JOIN raw_csv_columns AS by_name ON by_name.file_id = f.file_id AND by_name.column_name = lower(r.column_name)
WHERE f.status = 'loaded';
