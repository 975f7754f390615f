-- The ops that wait for each op of the same root function.
-- DuckDB only: it numbers the items of a list.
-- Grain: one row per (collection, path, func_key, op_idx, successor_no).
CREATE VIEW dump_static_successors AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    o.func_key,  -- The root function of both ops.
    o.op_idx,  -- The op that comes first.
    generate_subscripts(o.successors, 1) AS successor_no,  -- The successor's place in the op's list, from 1.
    unnest(o.successors) AS successor_op_idx  -- The op that waits.
FROM _dump_static_ops AS o
JOIN _dumps AS d ON d.file_id = o.file_id;
