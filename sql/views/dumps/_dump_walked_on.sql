-- One stage of `_dump_without_path`. Each row of `searches` is a search from `origin` to `goal` that has come to `task_id`.
-- It walks on along the successors of `graph`, from tasks whose place is before its `horizon`. If it finds its goal, that is
-- its new `task_id`. Otherwise it gets a row for each stop that it came to.
--
-- The stops are one task in `spacing`, and each task with more successors than that. With NULL there are none.
CREATE MACRO _dump_walked_on(searches, graph, spacing) AS TABLE
WITH RECURSIVE under_way AS MATERIALIZED (FROM query_table(searches) WHERE task_id <> goal),
marked_tasks AS NOT MATERIALIZED (
    SELECT *, coalesce(hash(task_id) % spacing = 0 OR len(successors) > spacing, false) AS is_stop
    FROM query_table(graph) SEMI JOIN under_way USING (file_id, seq_no)
),
-- Searches at one task share a walk. UNION drops what was reached before, which also ends a walk on a cycle.
walked AS (
    SELECT file_id, seq_no, task_id, max(horizon) AS horizon, task_id AS goal
    FROM under_way
    GROUP BY file_id, seq_no, task_id
    UNION
    SELECT r.file_id, r.seq_no, r.task_id, r.horizon, unnest(t.successors)
    FROM walked AS r
    JOIN marked_tasks AS t ON t.file_id = r.file_id AND t.seq_no = r.seq_no AND t.task_id = r.goal
    WHERE t.place < r.horizon AND (t.task_id = r.task_id OR NOT t.is_stop)
),
arrived AS MATERIALIZED (
    SELECT DISTINCT file_id, seq_no, origin, goal, horizon
    FROM under_way SEMI JOIN walked USING (file_id, seq_no, task_id, goal)
),
going_on AS MATERIALIZED (FROM under_way ANTI JOIN arrived USING (file_id, seq_no, origin, goal)),
stops AS MATERIALIZED (
    SELECT r.file_id, r.seq_no, r.task_id, t.task_id AS stop_id, t.place
    FROM (FROM walked SEMI JOIN going_on USING (file_id, seq_no, task_id)) AS r
    JOIN marked_tasks AS t ON t.file_id = r.file_id AND t.seq_no = r.seq_no AND t.task_id = r.goal
    WHERE t.is_stop AND t.task_id <> r.task_id
)
FROM query_table(searches) WHERE task_id = goal
UNION ALL
SELECT file_id, seq_no, origin, goal, horizon, goal FROM arrived
UNION ALL
SELECT DISTINCT file_id, seq_no, origin, goal, horizon, stop_id
FROM going_on JOIN stops USING (file_id, seq_no, task_id)
WHERE place < horizon;
