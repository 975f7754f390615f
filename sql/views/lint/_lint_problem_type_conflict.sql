-- A solution's own problem type contradicts that of the file.
CREATE VIEW _lint_problem_type_conflict AS
SELECT 'warning' AS severity, false AS has_fix, file_id, line, NULL AS entry_no, solution_position,
    string_agg(concat(problem_key, ' is ', own_value, ' here and ', header_value), ', ' ORDER BY problem_key)
        || ' in the problem type of the file' AS message
FROM raw_logic_problem_overrides
JOIN raw_logic_solutions USING (file_id, solution_position)
WHERE header_value <> 'null'
GROUP BY file_id, line, solution_position;
