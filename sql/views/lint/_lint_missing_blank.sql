-- YAML read a key and its value as one key, as in `{TransposeA:true}`.
-- DuckDB only: its dialect of regular expressions.
CREATE VIEW _lint_missing_blank AS
SELECT 'warning' AS severity, false AS has_fix, file_id, problem_type_line AS line, NULL AS entry_no, NULL AS solution_position,
    regexp_extract(problem_type, '"(\w+:[^"]+)":null', 1)
        || ' is a key without a value; put a normal space after the colon' AS message
FROM raw_logic_libraries WHERE regexp_matches(problem_type, '"\w+:[^"]+":null');
