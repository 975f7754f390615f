-- The rows of `task_pairs` whose `origin` does not reach its `goal` along the successors of `graph`.
-- A path goes on only from a task whose place is before the pair's `horizon`. A pair also has the `origin_place` and the
-- higher `goal_place`.
--
-- Many pairs can have the same long path, as when two passes write the same cells. Those that cross a narrow cut are
-- decided together. The other searches go in stages, from stop to stop, and those that meet at a stop go on as one.
CREATE MACRO _dump_without_path(task_pairs, graph) AS TABLE
-- A stitch joins two tasks directly. Most pairs thus need no search, however many tasks run between the two.
WITH far_pairs AS MATERIALIZED (
    FROM query_table(task_pairs)
    ANTI JOIN (SELECT file_id, seq_no, task_id AS origin, unnest(successors) AS goal FROM query_table(graph))
        USING (file_id, seq_no, origin, goal)
),
decided AS MATERIALIZED (FROM _dump_across_cuts('far_pairs', graph)),
started AS MATERIALIZED (
    SELECT DISTINCT file_id, seq_no, origin, goal, horizon, origin AS task_id
    FROM far_pairs ANTI JOIN decided USING (file_id, seq_no, origin, goal)
),
at_near_stops AS MATERIALIZED (FROM _dump_walked_on('started', graph, 32)),
at_far_stops AS MATERIALIZED (FROM _dump_walked_on('at_near_stops', graph, 1024))
FROM far_pairs
ANTI JOIN (FROM decided WHERE is_joined) USING (file_id, seq_no, origin, goal)
ANTI JOIN _dump_walked_on('at_far_stops', graph, NULL) USING (file_id, seq_no, origin, goal);
