-- A SolutionIndex differs from the solution's position.
CREATE VIEW _lint_misnumbered_solution AS
SELECT 'defect' AS severity, true AS has_fix, file_id, line, NULL AS entry_no, solution_position,
    concat('solution ', solution_position, ' has SolutionIndex ', solution_index) AS message
FROM raw_logic_solutions WHERE solution_index <> solution_position;
