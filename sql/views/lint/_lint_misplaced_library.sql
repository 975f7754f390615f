-- The library type contradicts the name of the folder.
CREATE VIEW _lint_misplaced_library AS
SELECT 'warning' AS severity, false AS has_fix, file_id, library_type_line AS line, NULL AS entry_no, NULL AS solution_position,
    concat('the library type is ', library_type, ', but the folder is ', folder_name) AS message
FROM raw_logic_libraries
WHERE lower(folder_name) IN ('equality', 'gridbased', 'freesize', 'range') AND lower(folder_name) <> lower(library_type);
