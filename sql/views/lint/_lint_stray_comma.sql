-- A comma turned a boolean into text, as in `False,`.
-- DuckDB only: its dialect of regular expressions.
CREATE VIEW _lint_stray_comma AS
WITH mappings AS (
    SELECT file_id, problem_type_line AS line, NULL AS solution_position, problem_type AS json_text
    FROM raw_logic_libraries
    UNION ALL
    SELECT file_id, line, solution_position, parameters FROM raw_logic_solutions
),
suspects AS (
    SELECT
        file_id, line, solution_position,
        array_to_string(regexp_extract_all(json_text, '"\w+":"(?i:true|false),"'), ' and ') AS pairs
    FROM mappings
    -- Much faster than the pattern: a text that ends in a comma is followed by a comma or a brace.
    WHERE contains(json_text, ',",') OR contains(json_text, ',"}')
)
SELECT 'warning' AS severity, false AS has_fix, file_id, line, NULL AS entry_no, solution_position,
    replace(replace(pairs, '":"', ': '), '"', '') || ' is text, which counts as true; remove the comma' AS message
FROM suspects WHERE pairs <> '';
