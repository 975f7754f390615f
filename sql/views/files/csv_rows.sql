-- The rows of CSV files of an unknown format, as text. `csv_tables` names the typed table of each file.
-- Grain: one row per (collection, path, row_no).
CREATE VIEW csv_rows AS
WITH split_rows AS (
    SELECT file_id, row_no, line, cells, string_split(joined_cells, chr(31)) AS texts FROM raw_csv_rows
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    r.row_no,  -- Position among the data rows of the file, from 1.
    r.line,  -- The line where the row starts.
    coalesce(
        r.cells,
        CAST(CAST(map(list_slice(string_split(c.headings, chr(31)), 1, array_length(r.texts)), r.texts) AS JSON) AS VARCHAR)
    ) AS cells  -- JSON text by heading, every cell as written: `cells ->> 'name'`.
FROM split_rows AS r
JOIN raw_files AS f ON f.file_id = r.file_id
LEFT JOIN raw_csv_files AS c ON c.file_id = r.file_id
WHERE f.kind = 'csv';
