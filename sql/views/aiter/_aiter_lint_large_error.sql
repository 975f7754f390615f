-- The tuner found that the kernel's result differs from the reference by more than 5%.
CREATE VIEW _aiter_lint_large_error AS
WITH errors AS (
    SELECT file_id, line, key, _aiter_error(headings, cells) AS error_ratio FROM _aiter_rows
)
SELECT
    'warning' AS severity, false AS has_fix, file_id, line, key, concat('the error is ', round(100 * error_ratio, 2), '%, more than 5%') AS message
FROM errors
WHERE error_ratio > 0.05;
