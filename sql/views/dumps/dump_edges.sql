-- The dependencies that stitching added between instances. The file does not say in which sequence, so that is
-- inferred: it is the only one that holds both task ids. With tasks 1 and 2 in sequence 0 and tasks 1, 2 and 3 in
-- sequence 1, the edge 1 -> 3 is unique, 1 -> 2 ambiguous and 1 -> 4 unmatched.
-- Grain: one row per (collection, path, edge_row).
CREATE VIEW dump_edges AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    -- The edge's number, from 1.
    CAST(row_number() OVER (PARTITION BY d.collection, d.path ORDER BY e.line) AS BIGINT) AS edge_row,
    e.line,  -- The line in dyn_stitch_edges.csv.
    e.stitch_kind,  -- `default`, `fullCover`, or `reuse` for workspace memory.
    e.slot,  -- The runtime slot that the data passes through; -1 for reuse.
    e.producer_func_key,  -- The root function that writes.
    e.producer_func_idx,  -- The newest instance of the function that writes; an older one may have written.
    e.producer_op_idx,  -- The op that writes.
    e.producer_task_id,  -- The task id made of `producer_func_idx` and `producer_op_idx`.
    e.consumer_func_key,  -- The root function that reads.
    e.consumer_func_idx,  -- The instance that reads.
    e.consumer_op_idx,  -- The op that reads.
    e.consumer_task_id,  -- The task that reads.
    s.seq_no,  -- The sequence, if exactly one holds both tasks.
    coalesce(s.seq_status, 'unmatched') AS seq_status  -- Sequences with both tasks: `unique`, `ambiguous`, `unmatched`.
FROM raw_dump_edges AS e
JOIN _dumps AS d ON d.file_id = e.file_id
LEFT JOIN _dump_edge_sequences AS s
    ON s.file_id = e.file_id AND s.producer_task_id = e.producer_task_id AND s.consumer_task_id = e.consumer_task_id;
