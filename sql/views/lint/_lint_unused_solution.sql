-- Nothing names a solution, in a file that selects by a table.
CREATE VIEW _lint_unused_solution AS
SELECT 'defect' AS severity, true AS has_fix, file_id, line, NULL AS entry_no, solution_position,
    concat('nothing names solution ', solution_position) AS message
FROM _logic_solution_states WHERE unused;
