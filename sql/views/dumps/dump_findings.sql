-- What the rules on dumps find. `dump_checks` says which of them could be checked.
-- Grain: one row per (collection, path, finding_no).
CREATE VIEW dump_findings AS
WITH faults AS (
    SELECT file_id, 'rule_cycle' AS rule, line, seq_no, task_id, other_task_id, cycle_path, message
    FROM _dump_cycles
    UNION ALL BY NAME
    SELECT file_id, 'rule_missing_successor' AS rule, line, seq_no, task_id, successor AS other_task_id, message
    FROM _dump_missing_successors
    UNION ALL BY NAME
    SELECT file_id, 'rule_repeated_task' AS rule, line, seq_no, task_id, message
    FROM _dump_repeated_tasks
    UNION ALL BY NAME
    SELECT file_id, 'rule_root_hash' AS rule, line, seq_no, task_id, message
    FROM _dump_unknown_roots
    UNION ALL BY NAME
    SELECT
        file_id, 'rule_cell_write_conflict' AS rule, line, seq_no, task_id, other_task_id, slot, cell, writer_count,
        appearance, message
    FROM _dump_write_conflicts
    UNION ALL BY NAME
    SELECT file_id, 'rule_static_integrity' AS rule, line, seq_no, task_id, message
    FROM _dump_static_faults
    UNION ALL BY NAME
    SELECT
        file_id, 'rule_stitch_legality' AS rule, line, seq_no, producer_task_id AS task_id,
        consumer_task_id AS other_task_id, slot, message
    FROM _dump_stitch_faults
    UNION ALL BY NAME
    SELECT
        file_id, 'rule_unordered_read' AS rule, line, seq_no, task_id, other_task_id, slot, cell, writer_count, message
    FROM _dump_unordered_reads
)
SELECT
    c.collection,  -- The synced folder that holds the dump.
    c.path,  -- The dump's folder, relative to its collection.
    -- The finding's number, from 1.
    row_number() OVER (PARTITION BY f.file_id ORDER BY r.rule_no, f.line, f.appearance, f.other_task_id) AS finding_no,
    c.category,  -- The kind of finding, such as `DependencyCycle` or `ConcurrentWriteOverlap`. Each rule has one.
    c.rule,  -- The rule. PyPTO's three have its names.
    r.file_name,  -- The file of the dump that shows the finding.
    f.line,  -- The line in `file_name` of the task, the edge, the read, or the first write of the cell.
    f.seq_no,  -- The sequence; NULL for an edge whose sequence is not known.
    f.task_id,  -- The task, the edge's producer, the reader, or the lower id of two writers that race.
    -- The edge's consumer, the missing successor, the next task of a cycle, or the writer that `task_id` races with.
    f.other_task_id,
    f.slot,  -- The runtime slot of the edge or the cell.
    f.cell,  -- The cell that two tasks use in no fixed order (the lowest, for a read of several); NULL for other rules.
    f.writer_count,  -- The number of tasks that write the cell.
    s.tensor_names,  -- The tensors in the slot.
    s.func_names,  -- The functions that use the slot.
    f.message,  -- What is wrong, and where.
    r.severity,  -- `error`, or `warning` for a finding that fails `verify` only with `--strict`.
    f.cycle_path  -- The tasks of a cycle, as in `1 -> 2 -> 1`; NULL for other rules.
FROM faults AS f
JOIN _dump_rules AS r ON r.rule = f.rule
JOIN _dumps AS d ON d.file_id = f.file_id
JOIN dump_checks AS c ON c.collection = d.collection AND c.path = d.path AND c.rule = f.rule
LEFT JOIN dump_slots AS s ON s.collection = c.collection AND s.path = c.path AND s.runtime_slot = f.slot
WHERE c.checked;
