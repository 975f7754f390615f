-- The tuner found that the kernel's result differs from the reference by more than 5%, or may have.
CREATE VIEW _aiter_lint_large_error AS
WITH errors AS (
    SELECT
        file_id, line, key, _aiter_error(headings, cells) AS error_ratio,
        list_max(list_transform(_aiter_error_cells(headings, cells), lambda cell: _aiter_unread(rtrim(cell, '%')))) AS unread
    FROM _aiter_rows
)
SELECT
    'warning' AS severity, false AS has_fix, file_id, line, key,
    CASE
        WHEN error_ratio > 0.05 THEN concat('the error is ', round(100 * error_ratio, 2), '%, more than 5%')
        ELSE concat('the error is ', unread, ', which is not a number')
    END AS message
FROM errors
WHERE error_ratio > 0.05 OR unread IS NOT NULL;
