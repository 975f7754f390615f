-- Each solution of the three files, with a `solution_id` that is the same in all of them, whatever its position.
-- Equal solutions share the id. So does a solution that a side edited in place: the old form is gone, the new form has
-- the same names, and one of its sizes has kept its score. Anything else is a new solution, and its sizes are retuned.
-- DuckDB only: it serves one command.
CREATE VIEW _three_way_solutions AS
WITH solutions AS MATERIALIZED (
    SELECT
        f.side, file_id, solution_position, s.line, s.name, s.kernel_name, s.uid, s.fingerprint,
        u.file_id IS NULL AS is_idle
    FROM raw_logic_solutions AS s
    JOIN _three_way_sides AS f USING (file_id)
    LEFT JOIN (SELECT DISTINCT file_id, solution_position FROM _logic_solution_uses) AS u USING (file_id, solution_position)
),
entries AS MATERIALIZED (
    SELECT f.side, e.m, e.n, e.batch, e.k, e.more_numbers, e.score, e.fingerprint
    FROM _logic_entries AS e
    JOIN _three_way_sides AS f USING (file_id)
),
same_scores AS (
    SELECT b.side, a.fingerprint AS old_fingerprint, b.fingerprint AS new_fingerprint, bool_or(score <> 0) AS is_measured
    FROM entries AS a
    JOIN entries AS b USING (m, n, batch, k, more_numbers, score)
    WHERE a.side = 'base' AND a.fingerprint <> b.fingerprint
    GROUP BY b.side, a.fingerprint, b.fingerprint
),
candidates AS (
    SELECT DISTINCT b.side, a.fingerprint AS old_fingerprint, b.fingerprint AS new_fingerprint
    FROM solutions AS a
    JOIN solutions AS b ON b.name IS NOT DISTINCT FROM a.name AND b.kernel_name IS NOT DISTINCT FROM a.kernel_name
    ANTI JOIN solutions AS stays ON stays.side = b.side AND stays.fingerprint = a.fingerprint
    ANTI JOIN solutions AS known ON known.side = 'base' AND known.fingerprint = b.fingerprint
    LEFT JOIN same_scores AS x
        ON x.side = b.side AND x.old_fingerprint = a.fingerprint AND x.new_fingerprint = b.fingerprint
    WHERE a.side = 'base' AND CASE
        -- Without a name, it takes a measured score and the same place.
        WHEN a.name IS NULL THEN x.is_measured AND a.solution_position = b.solution_position
        ELSE x.side IS NOT NULL OR (a.is_idle AND b.is_idle)
    END
),
certain AS (
    SELECT old_fingerprint, new_fingerprint
    FROM candidates
    QUALIFY count(*) OVER (PARTITION BY side, old_fingerprint) = 1 AND count(*) OVER (PARTITION BY side, new_fingerprint) = 1
),
edited AS (
    SELECT new_fingerprint, min(old_fingerprint) AS old_fingerprint
    FROM certain
    GROUP BY new_fingerprint
    HAVING count(DISTINCT old_fingerprint) = 1
),
-- If the other side has both forms, they are two solutions.
apart AS (
    SELECT e.new_fingerprint
    FROM edited AS e
    JOIN solutions AS a ON a.fingerprint = e.old_fingerprint
    JOIN solutions AS b ON b.fingerprint = e.new_fingerprint AND b.side = a.side
)
SELECT
    s.side, s.file_id, s.solution_position, s.line, s.name, s.kernel_name, s.uid, s.fingerprint, s.is_idle,
    coalesce(e.old_fingerprint, s.fingerprint) AS solution_id,
    s.solution_position = min(s.solution_position) OVER (PARTITION BY s.side, solution_id) AS is_first
FROM solutions AS s
LEFT JOIN edited AS e ON e.new_fingerprint = s.fingerprint AND e.new_fingerprint NOT IN (SELECT new_fingerprint FROM apart);
