-- The rows that lose a collision, each with the row that stays.
CREATE VIEW _aiter_duplicates AS
WITH ranked AS MATERIALIZED (
    SELECT file_id, collection, folder, family, key, place, path, row_no, line, time_us FROM _aiter_rows
)
SELECT
    r.file_id, r.collection, r.path, r.row_no, r.line, r.family, r.key, r.time_us,
    kept.path AS kept_path, kept.line AS kept_line, kept.time_us AS kept_time_us
FROM ranked AS r
JOIN ranked AS kept USING (collection, folder, family, key)
WHERE r.place > 1 AND kept.place = 1;
