-- An order in which the tasks can run. A task's `place` is its id, but the tasks of a knot swap their ids so that every
-- step leads to a higher place. Only those tasks have a row.
--
--     4 -> 2 -> 5 -> 3    They get the places 2, 3, 4 and 5.
--
-- Each round releases the tasks that wait for no other (Kahn's algorithm). A task on or after a cycle is never released.
-- It is `stuck`, and all such tasks of a knot share its last place.
CREATE VIEW _dump_places AS
WITH RECURSIVE steps AS MATERIALIZED (
    SELECT
        file_id, seq_no, knot, task_id, successor,
        count(*) OVER (PARTITION BY file_id, seq_no, successor) AS successor_waits_for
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
-- A round holds the tasks that it releases, and those that were reached but still wait for others.
rounds AS (
    SELECT file_id, seq_no, knot, task_id, 0 AS round_no, CAST(0 AS BIGINT) AS waits_for
    FROM members
    WHERE NOT waits
    UNION ALL
    SELECT
        r.file_id, r.seq_no, r.knot, coalesce(s.successor, r.task_id), r.round_no + 1,
        min(coalesce(s.successor_waits_for, r.waits_for)) - count(s.successor)
    FROM rounds AS r
    LEFT JOIN steps AS s
        ON s.file_id = r.file_id AND s.seq_no = r.seq_no AND s.task_id = CASE WHEN r.waits_for = 0 THEN r.task_id END
    WHERE r.waits_for > 0 OR s.successor IS NOT NULL
    GROUP BY r.file_id, r.seq_no, r.knot, coalesce(s.successor, r.task_id), r.round_no
    -- Once no knot takes a step, the tasks that still wait are stuck.
    QUALIFY sum(count(s.successor)) OVER () > 0
),
ranked AS MATERIALIZED (
    SELECT
        m.file_id, m.seq_no, m.knot, m.task_id, r.round_no IS NULL AS stuck,
        row_number() OVER (PARTITION BY m.file_id, m.seq_no ORDER BY m.knot, r.round_no NULLS LAST, m.task_id) AS by_run,
        row_number() OVER (PARTITION BY m.file_id, m.seq_no ORDER BY m.task_id) AS by_id
    FROM members AS m
    LEFT JOIN (SELECT file_id, seq_no, task_id, round_no FROM rounds WHERE waits_for = 0) AS r
        ON r.file_id = m.file_id AND r.seq_no = m.seq_no AND r.task_id = m.task_id
)
SELECT t.file_id, t.seq_no, t.task_id, t.stuck, CASE WHEN t.stuck THEN t.knot ELSE p.task_id END AS place
FROM ranked AS t
JOIN ranked AS p ON p.file_id = t.file_id AND p.seq_no = t.seq_no AND p.by_id = t.by_run;
