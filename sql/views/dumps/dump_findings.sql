-- What the three dependency rules find. `dump_checks` says which of them could be checked.
-- Grain: one row per (collection, path, finding_no).
CREATE VIEW dump_findings AS
WITH faults AS (
    SELECT
        file_id, 'rule_cell_write_conflict' AS rule, appearance AS place, 'dyn_slot_access.csv' AS file_name, line,
        seq_no, task_id, other_task_id, slot, cell, writer_count, message
    FROM _dump_write_conflicts
    UNION ALL
    SELECT
        file_id, 'rule_static_integrity', line, 'dyn_topo.txt', line,
        seq_no, task_id, NULL, NULL, NULL, NULL, message
    FROM _dump_static_faults
    UNION ALL
    SELECT
        file_id, 'rule_stitch_legality', line, 'dyn_stitch_edges.csv', line,
        seq_no, producer_task_id, consumer_task_id, slot, NULL, NULL, message
    FROM _dump_stitch_faults
)
SELECT
    c.collection,  -- The synced folder that holds the dump.
    c.path,  -- The dump's folder, relative to its collection.
    row_number() OVER (PARTITION BY f.file_id ORDER BY f.rule, f.place) AS finding_no,  -- The finding's number, from 1.
    c.category,  -- `ConcurrentWriteOverlap`, `MissingDependency` or `IllegalReadWriteLinkage`.
    c.rule,  -- The rule, as PyPTO names it.
    f.file_name,  -- The file of the dump that shows the finding.
    f.line,  -- The line in `file_name` of the task, the edge, or the first write of the cell.
    f.seq_no,  -- The sequence; NULL for an edge whose sequence is not known.
    f.task_id,  -- The task, the edge's producer, or the lower id of two writers that race.
    f.other_task_id,  -- The edge's consumer, or the higher id of two writers that race.
    f.slot,  -- The runtime slot of the edge or the cell.
    f.cell,  -- The cell that two tasks write in no fixed order; NULL for other rules.
    f.writer_count,  -- The number of tasks that write the cell.
    s.tensor_names,  -- The tensors in the slot.
    s.func_names,  -- The functions that use the slot.
    f.message  -- What is wrong, and where.
FROM faults AS f
JOIN _dumps AS d ON d.file_id = f.file_id
JOIN dump_checks AS c ON c.collection = d.collection AND c.path = d.path AND c.rule = f.rule
LEFT JOIN dump_slots AS s ON s.collection = c.collection AND s.path = c.path AND s.runtime_slot = f.slot
WHERE c.checked;
