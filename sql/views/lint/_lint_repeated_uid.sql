-- A SolutionUID names two solutions of a file, or two different solutions of a collection. The first is not reported.
-- DuckDB only: it compares rows as structs.
CREATE VIEW _lint_repeated_uid AS
WITH named AS (
    SELECT f.collection, f.path, s.file_id, s.line, s.solution_position, s.uid, s.fingerprint
    FROM raw_logic_solutions AS s
    JOIN raw_files AS f ON f.file_id = s.file_id
    WHERE s.uid IS NOT NULL
)
SELECT 'defect' AS severity, false AS has_fix, b.file_id, b.line, NULL AS entry_no, b.solution_position,
    concat(
        'SolutionUID ', b.uid, ' also names solution ',
        arg_min(
            concat(a.solution_position, ' of ' || nullif(a.path, b.path)), (a.path <> b.path, a.path, a.solution_position)
        ),
        '; give one of them a new SolutionUID'
    ) AS message
FROM named AS a
JOIN named AS b ON b.collection = a.collection AND b.uid = a.uid
WHERE (a.path = b.path AND a.solution_position < b.solution_position) OR (a.path < b.path AND a.fingerprint <> b.fingerprint)
GROUP BY b.file_id, b.line, b.solution_position, b.uid;
