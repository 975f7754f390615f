-- The solutions that `warehouse merge` adds and drops: `FROM logic_merge_solutions('base', 'increment', false)`.
-- A solution that was already unused stays; `warehouse lint` reports it.
-- Grain: one row per such solution.
CREATE MACRO logic_merge_solutions(base_collection, increment_collection, forced) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(base_collection, increment_collection, merging := true)
    WHERE old_file_id IS NOT NULL AND new_file_id IS NOT NULL AND mismatch IS NULL
),
applied AS MATERIALIZED (
    SELECT p.old_file_id AS file_id, e.entry_no, e.solution_position, e.fingerprint, e.equal_position
    FROM logic_merge_entries(base_collection, increment_collection, forced) AS e
    JOIN paired AS p ON p.old_path = e.path
    WHERE e.applies
),
still_used AS (
    SELECT u.file_id, u.solution_position
    FROM _logic_solution_uses AS u
    ANTI JOIN applied AS a ON a.file_id = u.file_id AND a.entry_no = u.entry_no
    UNION ALL
    SELECT file_id, equal_position FROM applied
),
wanted AS (
    SELECT file_id, fingerprint FROM applied
    UNION ALL
    -- In these libraries every solution is a candidate.
    SELECT p.old_file_id, s.fingerprint
    FROM paired AS p
    JOIN raw_logic_solutions AS s ON s.file_id = p.new_file_id
    WHERE p.old_library_type IN ('FreeSize', 'Prediction')
),
changes AS MATERIALIZED (
    SELECT
        p.old_file_id AS file_id, p.old_path AS path, 'added' AS outcome, s.fingerprint,
        min(s.solution_position) AS solution_position,
        arg_min(s.name, s.solution_position) AS name,
        arg_min_null(s.uid, s.solution_position) AS uid
    FROM paired AS p
    JOIN raw_logic_solutions AS s ON s.file_id = p.new_file_id
    SEMI JOIN wanted AS w ON w.file_id = p.old_file_id AND w.fingerprint = s.fingerprint
    ANTI JOIN raw_logic_solutions AS had ON had.file_id = p.old_file_id AND had.fingerprint = s.fingerprint
    GROUP BY p.old_file_id, p.old_path, s.fingerprint
    UNION ALL
    SELECT s.file_id, p.old_path, 'dropped', s.fingerprint, s.solution_position, s.name, NULL
    FROM paired AS p
    JOIN raw_logic_solutions AS s ON s.file_id = p.old_file_id
    SEMI JOIN applied AS a ON a.file_id = s.file_id AND a.solution_position = s.solution_position
    ANTI JOIN still_used AS u ON u.file_id = s.file_id AND u.solution_position = s.solution_position
),
kept_uids AS (
    SELECT s.uid
    FROM raw_logic_solutions AS s
    SEMI JOIN raw_files AS f ON f.file_id = s.file_id AND f.collection = base_collection
    ANTI JOIN changes AS c ON c.file_id = s.file_id AND c.solution_position = s.solution_position AND c.outcome = 'dropped'
    WHERE s.uid IS NOT NULL
)
SELECT
    path,  -- The base's file, relative to its collection.
    outcome,  -- `added` or `dropped`.
    solution_position,  -- The solution's position: in the increment if added, else in the base.
    name AS solution_name,  -- The name of the solution, if it has one.
    fingerprint,  -- Identifies the solution across files.
    -- The SolutionUID that an added solution gets because its own is already in use; NULL if it keeps its own.
    CASE
        WHEN uid IN (SELECT uid FROM kept_uids)
            OR (uid IS NOT NULL AND row_number() OVER (PARTITION BY uid ORDER BY path, solution_position) > 1)
        THEN _new_solution_uid(uid, fingerprint || path)
    END AS new_uid
FROM changes;
