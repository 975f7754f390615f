-- A solution's own problem type contradicts that of the file. Tensile stops on a key that it reads; it computes the
-- derived keys again. A key that the file lacks counts with its default value.
CREATE VIEW _lint_problem_type_conflict AS
SELECT
    CASE WHEN bool_or(k.role <> 'derived') THEN 'defect' ELSE 'warning' END AS severity, false AS has_fix,
    file_id, line, NULL AS entry_no, solution_position,
    string_agg(
        concat(problem_key, ' is ', own_value, ' here and ', coalesce(nullif(header_value, 'null'), 'absent')),
        ', ' ORDER BY problem_key
    ) || ' in the problem type of the file' AS message
FROM raw_logic_problem_overrides
JOIN raw_logic_solutions USING (file_id, solution_position)
LEFT JOIN _problem_type_keys AS k USING (problem_key)
WHERE _setting_meaning(own_value) <> coalesce(_setting_meaning(nullif(header_value, 'null')), k.default_value)
GROUP BY file_id, line, solution_position;
