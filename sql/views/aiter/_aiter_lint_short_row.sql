-- AITER takes the missing cells as empty. That does no harm if only the tag is missing.
CREATE VIEW _aiter_lint_short_row AS
SELECT
    CASE WHEN is_cut_off THEN 'defect' ELSE 'warning' END AS severity, false AS has_fix, file_id, line, key,
    concat(
        cell_count, ' cells under ', len(headings), ' headings; nothing for ',
        array_to_string(headings[cell_count + 1:], ', ')
    ) AS message
FROM _aiter_rows
WHERE cell_count < len(headings);
