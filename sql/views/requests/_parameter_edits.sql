-- Each distinct parameter request with each logic file that it names.
-- A request for one position in all files skips the files that have fewer solutions.
CREATE VIEW _parameter_edits AS
WITH named_files AS (
    SELECT f.file_id, r.collection, f.path, r.solution_position, r.key, r.value, r.path AS given_path
    FROM parameter_requests AS r
    JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
    UNION ALL
    SELECT f.file_id, r.collection, f.path, r.solution_position, r.key, r.value, r.path AS given_path
    FROM parameter_requests AS r
    JOIN raw_files AS f ON f.collection = r.collection
    WHERE r.path IS NULL
)
SELECT DISTINCT
    r.file_id, r.collection, r.path, r.given_path, r.solution_position, r.key, l.solution_count,
    -- Without blanks, so that equal values are equal texts.
    CASE WHEN json_valid(r.value) THEN CAST(json(r.value) AS VARCHAR) ELSE r.value END AS value
FROM named_files AS r
JOIN raw_logic_libraries AS l ON l.file_id = r.file_id
WHERE r.given_path IS NOT NULL OR _no_such_solution(r.solution_position, l.solution_count) IS NULL;
