-- A library has no solution. Tensile's build fails on such a file.
CREATE VIEW _lint_empty_library AS
SELECT 'defect' AS severity, false AS has_fix, file_id, NULL AS line, NULL AS entry_no, NULL AS solution_position,
    'the library has no solution, which breaks the build; remove the file' AS message
FROM raw_logic_libraries WHERE solution_count = 0;
