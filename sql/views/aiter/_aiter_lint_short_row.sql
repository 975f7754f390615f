-- AITER takes the missing cells as empty. That does no harm if only the tag is missing.
CREATE VIEW _aiter_lint_short_row AS
SELECT
    CASE WHEN f.headings[r.cell_count + 1:] = ['_tag'] THEN 'warning' ELSE 'defect' END AS severity, r.file_id, r.line,
    concat(
        r.cell_count, ' cells under ', len(f.headings), ' headings; nothing for ',
        array_to_string(f.headings[r.cell_count + 1:], ', ')
    ) AS message
FROM raw_aiter_rows AS r
JOIN raw_aiter_files AS f ON f.file_id = r.file_id
WHERE r.cell_count < len(f.headings);
