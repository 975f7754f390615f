-- How slots are split into cells.
-- Grain: one row per (collection, path, line).
CREATE VIEW dump_cell_tables AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    c.line,  -- The line in slot_cell_table.csv.
    c.slot,  -- The runtime slot.
    c.stitch_policy,  -- How the slot is stitched: `partial` or `fullcover`.
    c.root_hash,  -- Hash of the root function that writes the slot, as text; 0 for all functions.
    c.func_key,  -- The root function that writes the slot; -1 for all functions.
    nullif(array_to_string(c.cell_shape, ';'), '') AS cell_shape,  -- The extents of a cell, such as `16;64`.
    c.cell_count,  -- The number of cells in the slot.
    c.outcast_count  -- The number of outcasts (outputs) that write to the slot.
FROM raw_dump_cell_tables AS c
JOIN _dumps AS d ON d.file_id = c.file_id;
