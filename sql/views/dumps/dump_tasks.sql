-- The tasks of a run: each is one op of one instance of a root function. A repeated row is kept.
-- Grain: one row per (collection, path, line).
CREATE VIEW dump_tasks AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    t.line,  -- The line in dyn_topo.txt.
    t.seq_no,  -- The task's sequence.
    t.task_id,  -- The task's id, which is unique only within its sequence.
    t.func_key,  -- The task's root function.
    t.func_idx,  -- The task's instance: the high bits of its id.
    t.op_idx,  -- The task's op: the low bits of its id.
    t.root_hash,  -- Hash of the root function, unsigned 64-bit, as text.
    t.op_magic,  -- The compiler's number for the op.
    t.leaf_index,  -- The leaf function that the task runs.
    t.leaf_hash,  -- Hash of the leaf function, as text.
    t.func_hash,  -- The column funcHash, as text; NULL unless dyn_topo.txt has the old nine-column header.
    t.core_type,  -- The kind of core: 0 AIV, 1 AIC, 2 MIX, 3 AICPU, 4 HUB, 5 GMATOMIC, 6 HUB_MIX, 20 INVALID.
    t.psg_id,  -- The column psgId of dyn_topo.txt.
    t.wrap_id,  -- The column wrapId of dyn_topo.txt: -1 for none, NULL if the column is missing.
    array_length(t.successors) AS successor_count,  -- The number of tasks that wait for this task.
    t.static_count AS static_successor_count  -- The number of static successors; NULL without staticSuccCount.
FROM _dump_tasks AS t
JOIN _dumps AS d ON d.file_id = t.file_id;
