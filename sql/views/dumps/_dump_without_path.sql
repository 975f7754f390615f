-- The rows of `task_pairs` whose `origin` does not reach its `goal` along the successors of `graph`.
-- A walk goes on only from a task whose place is before the origin's largest `horizon`.
CREATE MACRO _dump_without_path(task_pairs, graph) AS TABLE
-- A stitch joins two tasks directly. Most pairs thus need no walk, however many tasks run between the two.
WITH RECURSIVE far_pairs AS MATERIALIZED (
    FROM query_table(task_pairs)
    ANTI JOIN (SELECT file_id, seq_no, task_id AS origin, unnest(successors) AS goal FROM query_table(graph))
        USING (file_id, seq_no, origin, goal)
),
-- UNION drops what was reached before, which also ends a walk on a cycle.
walked AS (
    SELECT file_id, seq_no, origin, max(horizon) AS horizon, origin AS goal
    FROM far_pairs
    GROUP BY file_id, seq_no, origin
    UNION
    SELECT r.file_id, r.seq_no, r.origin, r.horizon, unnest(t.successors)
    FROM walked AS r
    JOIN query_table(graph) AS t ON t.file_id = r.file_id AND t.seq_no = r.seq_no AND t.task_id = r.goal
    WHERE t.place < r.horizon
)
FROM far_pairs ANTI JOIN walked USING (file_id, seq_no, origin, goal);
