-- The typed table of each synced CSV or Parquet file. Files of one folder with the same header share a table.
-- Grain: one row per (collection, path).
CREATE VIEW csv_tables AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    c.table_name,  -- The table with the rows of the file. It has `collection`, `path`, `row_no` and the file's columns.
    f.kind  -- The format that the file was read as: `csv` for one of no known kind.
FROM raw_csv_files AS c
JOIN raw_files AS f ON f.file_id = c.file_id
WHERE c.table_name IS NOT NULL;
