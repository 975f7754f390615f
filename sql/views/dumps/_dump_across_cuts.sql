-- The pairs of `_dump_without_path` that a narrow cut decides, each with `is_joined`.
--
-- A cut lies between two places. Every path across it passes one of its gates: the tasks at which the steps across it
-- start, or those at which they end. So two tasks are joined if one leads to a gate that leads to the other. One walk
-- backwards and one forwards from each gate then serve all pairs of the cut, whatever lies between them.
--
--     1 -> 3 | 4 -> 6    The steps 3 -> 4 and 3 -> 5 cross the cut at 4, whose only gate is 3.
--     2 -> 3 | 5 -> 7    The walks from 3 find 1 and 2, and 4 to 7. So 1 and 2 are each joined to 6 and 7.
CREATE MACRO _dump_across_cuts(task_pairs, graph) AS TABLE
WITH RECURSIVE cut_pairs AS MATERIALIZED (
    SELECT DISTINCT file_id, seq_no, origin, goal, origin_place, goal_place, _dump_cut(origin_place, goal_place) AS cut
    FROM query_table(task_pairs)
    WHERE origin_place >= 0
),
busy_cuts AS MATERIALIZED (
    SELECT file_id, seq_no, cut, min(origin_place) AS low, max(goal_place) AS high, count(DISTINCT origin) AS origins
    FROM cut_pairs
    GROUP BY file_id, seq_no, cut
    HAVING origins > 64  -- Fewer are faster to search one by one.
),
busy_tasks AS MATERIALIZED (FROM query_table(graph) SEMI JOIN busy_cuts USING (file_id, seq_no)),
steps AS MATERIALIZED (
    SELECT s.file_id, s.seq_no, s.task_id, s.place, s.successor, t.place AS next_place
    FROM (SELECT file_id, seq_no, task_id, place, unnest(successors) AS successor FROM busy_tasks) AS s
    JOIN (
        SELECT file_id, seq_no, task_id, place FROM busy_tasks
        UNION
        SELECT file_id, seq_no, goal, goal_place FROM cut_pairs SEMI JOIN busy_cuts USING (file_id, seq_no, cut)
    ) AS t ON t.file_id = s.file_id AND t.seq_no = s.seq_no AND t.task_id = s.successor
),
crossings AS MATERIALIZED (
    FROM (SELECT *, _dump_cut(place, next_place) AS cut FROM steps WHERE place >= 0 AND place < next_place)
    JOIN busy_cuts USING (file_id, seq_no, cut)
    WHERE place >= low AND next_place <= high
),
narrow_cuts AS MATERIALIZED (
    SELECT file_id, seq_no, cut, count(DISTINCT task_id) < count(DISTINCT successor) AS gates_are_before
    FROM busy_cuts LEFT JOIN crossings AS c USING (file_id, seq_no, cut)
    GROUP BY file_id, seq_no, cut, busy_cuts.origins
    -- `_dump_walked_on` is faster for a wide cut. With this bound, the walks grow more slowly than pairs times tasks.
    HAVING least(count(DISTINCT task_id), count(DISTINCT successor)) <= 2 * sqrt(busy_cuts.origins)
),
both_ways AS MATERIALIZED (
    SELECT
        file_id, seq_no, unnest([true, false]) AS forwards, unnest([task_id, successor]) AS task_id,
        unnest([successor, task_id]) AS neighbour, unnest([next_place, place]) AS place
    FROM steps SEMI JOIN narrow_cuts USING (file_id, seq_no)
),
walked AS (
    SELECT
        file_id, seq_no, cut, low, high, CASE WHEN gates_are_before THEN c.task_id ELSE c.successor END AS gate,
        unnest([true, false]) AS forwards, unnest([c.successor, c.task_id]) AS task_id
    FROM crossings AS c JOIN narrow_cuts USING (file_id, seq_no, cut)
    UNION
    SELECT file_id, seq_no, cut, low, high, gate, forwards, neighbour
    FROM walked JOIN both_ways USING (file_id, seq_no, forwards, task_id)
    WHERE place BETWEEN low AND high
),
-- A task lies on one side of a cut, so it has the gates that it leads to, or those that lead to it.
gates AS MATERIALIZED (SELECT file_id, seq_no, cut, task_id, list(gate) AS met FROM walked GROUP BY ALL)
SELECT p.file_id, p.seq_no, p.origin, p.goal, coalesce(list_has_any(o.met, g.met), false) AS is_joined
FROM (FROM cut_pairs SEMI JOIN narrow_cuts USING (file_id, seq_no, cut)) AS p
LEFT JOIN gates AS o ON o.file_id = p.file_id AND o.seq_no = p.seq_no AND o.cut = p.cut AND o.task_id = p.origin
LEFT JOIN gates AS g ON g.file_id = p.file_id AND g.seq_no = p.seq_no AND g.cut = p.cut AND g.task_id = p.goal;
