-- The root functions of a program. Name and hash come from a function's first row.
-- Grain: one row per (collection, path, func_key).
CREATE VIEW dump_functions AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    o.func_key,  -- The function's number.
    arg_min(o.func_name, o.line) AS func_name,  -- The function's name.
    arg_min(o.root_hash, o.line) AS root_hash,  -- The function's hash, unsigned 64-bit, as text.
    count(DISTINCT o.op_idx) AS op_count  -- The number of the function's ops.
FROM raw_dump_static_ops AS o
JOIN _dumps AS d ON d.file_id = o.file_id
GROUP BY d.collection, d.path, o.func_key;
