-- The slots that each op reads and writes. `[1/2;3]` gives three rows, and `[1/-1]` one.
-- Grain: one row per (collection, path, func_key, op_idx, direction, slot_no).
CREATE VIEW dump_op_slots AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    s.func_key,  -- The root function.
    s.op_idx,  -- The op's number within its function.
    s.direction,  -- `incast` (read) or `outcast` (written).
    s.slot_no,  -- The slot's place in the op's list, from 1.
    s.slot  -- The runtime slot.
FROM _dump_op_slots AS s
JOIN _dumps AS d ON d.file_id = s.file_id;
