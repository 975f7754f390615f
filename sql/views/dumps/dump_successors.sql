-- The tasks that wait for each task.
-- DuckDB only: it numbers the items of a list.
-- Grain: one row per (collection, path, line, successor_no).
CREATE VIEW dump_successors AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    s.line,  -- The line in dyn_topo.txt of the task that comes first.
    s.seq_no,  -- The sequence of both tasks.
    s.task_id,  -- The task that comes first.
    generate_subscripts(s.successors, 1) AS successor_no,  -- The successor's place in the task's list, from 1.
    unnest(s.successors) AS successor_task_id,  -- The task that waits.
    -- False for a stitched successor; NULL without staticSuccCount.
    generate_subscripts(s.successors, 1) <= s.static_count AS is_static
FROM _dump_tasks AS s
JOIN _dumps AS d ON d.file_id = s.file_id;
