-- A row without a measurement still runs, but it cannot be compared with another.
CREATE VIEW _aiter_lint_unusable_time AS
SELECT
    'warning' AS severity, false AS has_fix, file_id, line, key,
    concat(
        'us is ', coalesce(_aiter_cell(headings, cells, 'us'), 'empty'),
        CASE WHEN _aiter_is_placeholder(headings, cells) THEN ' with a tflops of 0' END, ', which is not a measurement'
    ) AS message
FROM _aiter_rows
WHERE time_us IS NULL AND list_position(headings, 'us') <= cell_count AND NOT is_cut_off
UNION ALL
SELECT
    'warning' AS severity, false AS has_fix, file_id, NULL AS line, NULL AS key,
    'the table has no column us, so none of its rows counts as measured' AS message
FROM _aiter_tables
WHERE NOT list_contains(headings, 'us');
