-- An order in which the tasks can run. A task's `place` is its id, but the tasks of a knot swap their ids so that every
-- step leads to a higher place. Only those tasks have a row.
--
--     4 -> 2 -> 5 -> 3    They get the places 2, 3, 4 and 5.
--
-- A task is released once all tasks before it are (Kahn's algorithm). A task on or after a cycle is never released.
-- It is `stuck`, and all such tasks of a knot share its last place.
--
-- A round sees only the rows of the round before, and to carry every waiting task along would be quadratic. So the steps
-- into a task are the leaves of a binary tree, where node n has the children 2n and 2n + 1, and node 1 releases the task.
-- A child that is done writes its own row, and a marker that is the same as its sibling's. UNION drops a row that it has
-- seen before. So a child whose marker is missing came second, and its parent is done.
CREATE VIEW _dump_places AS
WITH RECURSIVE steps AS MATERIALIZED (
    SELECT
        file_id, seq_no, knot, task_id, successor,
        count(*) OVER (PARTITION BY file_id, seq_no, successor) - 1
            + row_number() OVER (PARTITION BY file_id, seq_no, successor ORDER BY task_id) AS leaf
    FROM _dump_knot_steps
),
members AS MATERIALIZED (
    SELECT file_id, seq_no, knot, task_id, max(waits) AS waits
    FROM (
        SELECT file_id, seq_no, knot, unnest([task_id, successor]) AS task_id, unnest([false, true]) AS waits
        FROM steps
    )
    GROUP BY file_id, seq_no, knot, task_id
),
-- A row without a `round_no` is a marker.
rounds AS (
    SELECT file_id, seq_no, task_id, CAST(1 AS BIGINT) AS node, 0 AS round_no
    FROM members
    WHERE NOT waits
    UNION
    SELECT
        r.file_id, r.seq_no, coalesce(s.successor, r.task_id),
        unnest([coalesce(s.leaf, r.parent), coalesce(s.leaf, r.parent) | 1]), unnest([r.round_no + 1, NULL])
    FROM (
        SELECT file_id, seq_no, task_id, node >> 1 AS parent, max(round_no) AS round_no
        FROM rounds
        GROUP BY file_id, seq_no, task_id, parent
        HAVING parent = 0 OR count(round_no) = 2 OR count(round_no) = count(*)
    ) AS r
    LEFT JOIN steps AS s
        ON s.file_id = r.file_id AND s.seq_no = r.seq_no AND s.task_id = CASE WHEN r.parent = 0 THEN r.task_id END
    WHERE r.parent > 0 OR s.successor IS NOT NULL
),
ranked AS MATERIALIZED (
    SELECT
        m.file_id, m.seq_no, m.knot, m.task_id, r.round_no IS NULL AS stuck,
        row_number() OVER (PARTITION BY m.file_id, m.seq_no ORDER BY m.knot, r.round_no NULLS LAST, m.task_id) AS by_run,
        row_number() OVER (PARTITION BY m.file_id, m.seq_no ORDER BY m.task_id) AS by_id
    FROM members AS m
    LEFT JOIN (SELECT file_id, seq_no, task_id, round_no FROM rounds WHERE node = 1 AND round_no IS NOT NULL) AS r
        ON r.file_id = m.file_id AND r.seq_no = m.seq_no AND r.task_id = m.task_id
)
SELECT t.file_id, t.seq_no, t.task_id, t.stuck, CASE WHEN t.stuck THEN t.knot ELSE p.task_id END AS place
FROM ranked AS t
JOIN ranked AS p ON p.file_id = t.file_id AND p.seq_no = t.seq_no AND p.by_id = t.by_run;
