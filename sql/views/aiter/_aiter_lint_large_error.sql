-- The tuner found that the kernel's result differs from the reference by more than 5%.
CREATE VIEW _aiter_lint_large_error AS
WITH errors AS (
    SELECT r.file_id, r.line, _aiter_error(f.headings, r.cells) AS error_ratio
    FROM raw_aiter_rows AS r
    JOIN raw_aiter_files AS f ON f.file_id = r.file_id
)
SELECT 'warning' AS severity, file_id, line, concat('the error is ', round(100 * error_ratio, 2), '%, more than 5%') AS message
FROM errors
WHERE error_ratio > 0.05;
