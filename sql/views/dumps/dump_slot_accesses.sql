-- The reads and writes of slots by tasks.
-- Grain: one row per (collection, path, line).
CREATE VIEW dump_slot_accesses AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    a.line,  -- The line in dyn_slot_access.csv.
    a.seq_no,  -- The task's sequence.
    a.slot,  -- The runtime slot.
    a.func_idx,  -- The task's instance.
    a.op_idx,  -- The task's op.
    a.task_id,  -- The task that reads or writes the slot.
    a.access_type,  -- `R` for a read, `W` for a write; the rules ignore any other value.
    array_length(a.cells) AS cell_count,  -- The number of cells that the access touches.
    a.all_concrete <> 0 AS all_concrete  -- Whether the cells are known exactly.
FROM raw_dump_accesses AS a
JOIN _dumps AS d ON d.file_id = a.file_id;
