-- An empty YAML file among logic files. Most likely it is a logic file whose writing failed.
CREATE VIEW _lint_empty_file AS
SELECT 'defect' AS severity, false AS has_fix, file_id, NULL AS line, NULL AS entry_no, NULL AS solution_position,
    'the file is empty; restore it, or remove it' AS message
FROM raw_files
WHERE status = 'skipped' AND bytes = 0 AND (lower(path) LIKE '%.yaml' OR lower(path) LIKE '%.yml')
    AND collection IN (SELECT collection FROM raw_files WHERE kind = 'logic');
