-- The steps from a task to a successor that lie inside a `knot`: a range of ids in which tasks run against id order.
-- Each step back to a lower id spans a range, and ranges that overlap are one knot. Every other step goes to a higher
-- id, so each cycle lies inside one knot. A knot is named by its highest id.
--
--     1 -> 4 -> 2 -> 5 -> 3 -> 6    The steps 4 -> 2 and 5 -> 3 make the knot from 2 to 5.
-- DuckDB only: it uses an ASOF join.
CREATE VIEW _dump_knot_steps AS
WITH steps_back AS (
    SELECT
        file_id, seq_no, list_min(successors) AS low, task_id AS high,
        min(list_min(successors)) OVER (
            PARTITION BY file_id, seq_no ORDER BY task_id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS lowest_from_above
    FROM _dump_graph
    WHERE list_min(successors) <= task_id
),
named AS (
    SELECT
        file_id, seq_no, low,
        min(CASE WHEN lowest_from_above IS NULL OR lowest_from_above > high THEN high END)
            OVER (PARTITION BY file_id, seq_no ORDER BY high DESC) AS knot
    FROM steps_back
),
knots AS MATERIALIZED (
    SELECT file_id, seq_no, knot, min(low) AS low
    FROM named
    GROUP BY file_id, seq_no, knot
),
candidates AS (
    SELECT file_id, line, seq_no, task_id, successors
    FROM _dump_graph SEMI JOIN knots USING (file_id, seq_no)
),
steps AS (
    SELECT t.file_id, t.line, t.seq_no, k.knot, t.task_id, unnest(list_distinct(t.successors)) AS successor
    FROM candidates AS t
    ASOF JOIN knots AS k ON k.file_id = t.file_id AND k.seq_no = t.seq_no AND t.task_id >= k.low
    WHERE t.task_id <= k.knot
)
SELECT file_id, line, seq_no, knot, task_id, successor
FROM steps
WHERE successor <= knot;
