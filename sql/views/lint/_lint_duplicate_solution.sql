-- A solution equals an earlier one, apart from its index and names.
CREATE VIEW _lint_duplicate_solution AS
SELECT 'defect' AS severity, true AS has_fix, file_id, line, NULL AS entry_no, solution_position,
    concat('solution ', solution_position, ' equals solution ', first_equal) AS message
FROM _logic_solution_states WHERE first_equal <> solution_position;
