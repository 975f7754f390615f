-- The task rows, with the id split into instance and op, and no more static successors than the list has.
CREATE VIEW _dump_tasks AS
SELECT
    t.file_id, t.line, t.seq_no, t.task_id, t.func_key, t.root_hash, t.op_magic, t.leaf_index, t.leaf_hash,
    t.core_type, t.psg_id, t.wrap_id, t.func_hash, t.successors,
    t.task_id >> d.op_bits AS func_idx,
    t.task_id & ((CAST(1 AS BIGINT) << d.op_bits) - 1) AS op_idx,
    CASE
        WHEN t.static_count >= 0 THEN least(t.static_count, array_length(t.successors))
        -- -n takes all but the last n.
        WHEN t.static_count < 0 THEN greatest(array_length(t.successors) + t.static_count, 0)
    END AS static_count
FROM raw_dump_tasks AS t
JOIN raw_dumps AS d ON d.file_id = t.file_id;
