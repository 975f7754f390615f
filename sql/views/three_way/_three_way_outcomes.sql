-- What becomes of each solution when the file of the side `kept` is edited: `kept`, `added` or `dropped`.
-- A solution that the merged file uses stays, and so does one that either side of a conflict uses. A solution that was
-- already unused, as all are in a library without a table, stays unless a side removed it.
CREATE MACRO _three_way_outcomes(kept) AS TABLE
WITH used AS (
    SELECT solution_id FROM _three_way_entries WHERE side <> 'base' AND winner IN (side, 'conflict')
    UNION
    SELECT s.solution_id
    FROM _logic_solution_uses AS u
    JOIN _three_way_solutions AS s USING (file_id, solution_position)
    ANTI JOIN _three_way_entries AS e ON e.side = s.side AND e.entry_no = u.entry_no
    WHERE s.side = kept
),
presence AS (
    SELECT
        solution_id,
        bool_or(side = 'base') AS in_base,
        count(DISTINCT side) FILTER (WHERE side <> 'base') AS sides,
        bool_or(side = kept) AS in_kept,
        bool_or(is_idle AND side <> 'base') AS is_idle,
        solution_id IN (FROM used) AS is_used,
        solution_id IN (SELECT solution_id FROM _three_way_edits WHERE is_tuning) AS is_tuned
    FROM _three_way_solutions
    GROUP BY solution_id
),
outcomes AS MATERIALIZED (
    SELECT
        s.side, s.solution_position, s.line, s.name, s.uid, s.is_first, solution_id,
        p.is_idle AND NOT p.is_used AND p.is_tuned AND p.sides = 1 AS is_disputed,  -- One side tuned it, one removed it.
        p.is_used AND p.in_base AND p.sides = 1 AS is_revived,  -- One side removed it, and the other still needs it.
        CASE
            WHEN NOT (p.is_used OR is_disputed OR (p.is_idle AND (p.sides = 2 OR NOT p.in_base))) THEN 'dropped'
            WHEN p.in_kept THEN 'kept'
            ELSE 'added'
        END AS outcome
    FROM _three_way_solutions AS s
    JOIN presence AS p USING (solution_id)
    WHERE s.side = kept OR (s.side <> 'base' AND s.is_first)
)
SELECT
    side, solution_position, line, name, is_first, solution_id, is_disputed, is_revived, outcome,
    CASE
        WHEN outcome = 'added' AND uid IN (SELECT uid FROM outcomes WHERE side = kept AND outcome = 'kept')
        THEN _new_solution_uid(uid, solution_id)
    END AS new_uid
FROM outcomes;
