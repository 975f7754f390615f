-- Booleans that a comma turned into text, values that ran into their key, and library types that contradict their folder.
-- DuckDB only: its dialect of regular expressions.
CREATE VIEW _logic_spelling_findings AS
WITH mappings AS (
    SELECT file_id, problem_type_line AS line, NULL AS solution_position, problem_type AS json_text
    FROM raw_logic_libraries
    UNION ALL
    SELECT file_id, line, solution_position, parameters FROM raw_logic_solutions
),
slips AS (
    SELECT
        file_id, line, solution_position,
        array_to_string(regexp_extract_all(json_text, '"\w+":"(?i:true|false),"'), ' and ') AS pairs
    FROM mappings
    -- Far quicker than the pattern: a text that ends in a comma is followed by a comma or a brace.
    WHERE contains(json_text, ',",') OR contains(json_text, ',"}')
)
SELECT
    file_id, line, solution_position, 'stray_comma' AS rule,
    replace(replace(pairs, '":"', ': '), '"', '') || ' is text, which counts as true; remove the comma' AS message
FROM slips
WHERE pairs <> ''
UNION ALL
SELECT
    file_id, problem_type_line, NULL, 'missing_blank',
    regexp_extract(problem_type, '"(\w+:[^"]+)":null', 1) || ' is a key without a value; put a plain blank after the colon'
FROM raw_logic_libraries
WHERE regexp_matches(problem_type, '"\w+:[^"]+":null')
UNION ALL
SELECT
    file_id, library_type_line, NULL, 'misplaced_library',
    concat('the library type is ', library_type, ', but the folder is ', folder_name)
FROM raw_logic_libraries
WHERE lower(folder_name) IN ('equality', 'gridbased', 'freesize', 'range') AND lower(folder_name) <> lower(library_type);
