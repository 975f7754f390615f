-- The extents of a slot's cells.
-- DuckDB only: it numbers the items of a list.
-- Grain: one row per (collection, path, line, axis_no).
CREATE VIEW dump_cell_shapes AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    c.line,  -- The row of `dump_cell_tables`.
    c.slot,  -- The runtime slot.
    generate_subscripts(c.cell_shape, 1) AS axis_no,  -- The axis of the cell's shape, from 1.
    unnest(c.cell_shape) AS extent  -- The number of elements of a cell along this axis.
FROM raw_dump_cell_tables AS c
JOIN _dumps AS d ON d.file_id = c.file_id;
