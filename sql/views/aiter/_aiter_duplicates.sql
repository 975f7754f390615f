-- The rows that lose a collision, each with the row that stays.
-- A row whose `us` is missing or mistyped may be the faster one, so it can go only if the other has the same settings.
CREATE VIEW _aiter_duplicates AS
WITH ranked AS MATERIALIZED (
    SELECT
        file_id, collection, folder, family, key, place, path, row_no, line, time_us,
        CASE WHEN NOT list_contains(headings, 'us') OR _aiter_unread(_aiter_cell(headings, cells, 'us')) IS NOT NULL
            THEN _aiter_settings(headings, cells, key_columns)
        END AS untimed_settings
    FROM _aiter_rows
)
SELECT
    r.file_id, r.collection, r.path, r.row_no, r.line, r.family, r.key, r.time_us,
    kept.path AS kept_path, kept.line AS kept_line, kept.time_us AS kept_time_us,
    r.untimed_settings IS NULL OR r.untimed_settings IS NOT DISTINCT FROM kept.untimed_settings AS has_fix
FROM ranked AS r
JOIN ranked AS kept USING (collection, folder, family, key)
WHERE r.place > 1 AND kept.place = 1;
