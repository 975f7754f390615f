-- A summary of each sequence that has tasks.
-- Grain: one row per (collection, path, seq_no).
CREATE VIEW dump_sequences AS
WITH task_counts AS (
    SELECT
        collection, path, seq_no,
        count(DISTINCT task_id) AS task_count,
        count(DISTINCT func_idx) AS instance_count,
        count(DISTINCT func_key) AS function_count,
        CAST(sum(successor_count) AS BIGINT) AS successor_count,
        CAST(sum(successor_count - static_successor_count) AS BIGINT) AS stitched_successor_count
    FROM dump_tasks
    GROUP BY collection, path, seq_no
),
edge_counts AS (
    SELECT collection, path, seq_no, count(*) AS edge_count
    FROM dump_edges
    GROUP BY collection, path, seq_no
),
access_counts AS (
    SELECT
        collection, path, seq_no,
        count(*) FILTER (WHERE access_type = 'R') AS read_count,
        count(*) FILTER (WHERE access_type = 'W') AS write_count
    FROM dump_slot_accesses
    GROUP BY collection, path, seq_no
)
SELECT
    t.collection,  -- The synced folder that holds the dump.
    t.path,  -- The dump's folder, relative to its collection.
    t.seq_no,  -- The sequence's number.
    t.task_count,  -- The number of distinct tasks in the sequence.
    t.instance_count,  -- The number of function instances in the sequence.
    t.function_count,  -- The number of distinct root functions in the sequence.
    t.successor_count,  -- The number of successors that the sequence's tasks list.
    t.stitched_successor_count,  -- The number of successors that stitching added; NULL without staticSuccCount.
    coalesce(e.edge_count, 0) AS edge_count,  -- The number of stitch edges that fit only this sequence.
    coalesce(a.read_count, 0) AS read_count,  -- The number of slot reads in the sequence.
    coalesce(a.write_count, 0) AS write_count  -- The number of slot writes in the sequence.
FROM task_counts AS t
LEFT JOIN edge_counts AS e ON e.collection = t.collection AND e.path = t.path AND e.seq_no = t.seq_no
LEFT JOIN access_counts AS a ON a.collection = t.collection AND a.path = t.path AND a.seq_no = t.seq_no;
