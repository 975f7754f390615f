-- A position is outside the list of solutions.
CREATE VIEW _lint_missing_solution AS
SELECT 'defect' AS severity, false AS has_fix, file_id, line, entry_no, solution_position,
    concat('the ', replace(kind, '_', ' '), ' names solution ', solution_position, ', but the file has ', solution_count)
        AS message
FROM _logic_dangling_uses;
