-- The slots that each op reads and writes. `[1/2;3]` gives three rows, and `[1/-1]` one.
-- DuckDB only: it numbers the items of a list.
-- Grain: one row per (collection, path, func_key, op_idx, direction, slot_no).
CREATE VIEW dump_op_slots AS
WITH lists AS (
    SELECT file_id, func_key, op_idx, 'incast' AS direction, incast_slots AS slots FROM _dump_static_ops
    UNION ALL SELECT file_id, func_key, op_idx, 'outcast', outcast_slots FROM _dump_static_ops
)
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    s.func_key,  -- The op's root function.
    s.op_idx,  -- The op's number within its function.
    s.direction,  -- `incast` for a slot that the op reads, `outcast` for one that it writes.
    generate_subscripts(s.slots, 1) AS slot_no,  -- The slot's place in the op's list, from 1.
    unnest(s.slots) AS slot  -- The runtime slot.
FROM lists AS s
JOIN _dumps AS d ON d.file_id = s.file_id;
