-- The rows of CSV files of an unknown format.
-- Grain: one row per (collection, path, row_no).
CREATE VIEW csv_rows AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    r.row_no,  -- Position among the data rows of the file, from 1.
    r.line,  -- The line where the row starts.
    r.cells  -- JSON text by heading, every cell as written: `cells ->> 'name'`.
FROM raw_csv_rows AS r
JOIN raw_files AS f ON f.file_id = r.file_id;
