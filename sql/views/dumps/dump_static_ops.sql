-- The ops of each root function, as compiled. Of repeated rows, the last counts.
-- Grain: one row per (collection, path, func_key, op_idx).
CREATE VIEW dump_static_ops AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    o.line,  -- The line in static_topo.csv.
    o.func_key,  -- The op's root function.
    f.func_name,  -- The root function's name.
    f.root_hash,  -- The root function's hash, as text.
    o.op_idx,  -- The op's number within its function.
    array_length(o.incast_slots) AS incast_count,  -- The number of slots that the op reads.
    array_length(o.outcast_slots) AS outcast_count,  -- The number of slots that the op writes.
    array_length(o.successors) AS successor_count  -- The number of ops that wait for this op.
FROM _dump_static_ops AS o
JOIN _dumps AS d ON d.file_id = o.file_id
JOIN dump_functions AS f ON f.collection = d.collection AND f.path = d.path AND f.func_key = o.func_key;
