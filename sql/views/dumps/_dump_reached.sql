-- The tasks that each `origin` of `starts` reaches along the successors of `graph`, itself included. A walk goes on only
-- from a task whose place is before the origin's largest `horizon`.
CREATE MACRO _dump_reached(starts, graph) AS TABLE
-- UNION drops what was reached before, which also ends a walk on a cycle.
WITH RECURSIVE walked AS (
    SELECT file_id, seq_no, origin, max(horizon) AS horizon, origin AS task_id
    FROM query_table(starts)
    GROUP BY file_id, seq_no, origin
    UNION
    SELECT r.file_id, r.seq_no, r.origin, r.horizon, unnest(t.successors)
    FROM walked AS r
    JOIN query_table(graph) AS t ON t.file_id = r.file_id AND t.seq_no = r.seq_no AND t.task_id = r.task_id
    WHERE t.place < r.horizon
)
SELECT file_id, seq_no, origin, task_id FROM walked;
