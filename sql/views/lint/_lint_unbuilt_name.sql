-- A logic file among `.yaml` files has another spelling of that extension, so the build does not see it.
CREATE VIEW _lint_unbuilt_name AS
SELECT 'warning' AS severity, false AS has_fix, file_id, NULL AS line, NULL AS entry_no, NULL AS solution_position,
    'the build reads only files that end in .yaml, so this one answers no call; rename it' AS message
FROM _unbuilt_files WHERE is_misspelled;
