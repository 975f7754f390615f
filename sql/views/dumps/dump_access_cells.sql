-- The cells that each access touches.
-- DuckDB only: it numbers the items of a list.
-- Grain: one row per (collection, path, line, cell_no).
CREATE VIEW dump_access_cells AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    a.line,  -- The row of `dump_slot_accesses`.
    a.seq_no,  -- The task's sequence.
    a.slot,  -- The runtime slot.
    a.task_id,  -- The task that reads or writes the cell.
    a.access_type,  -- `R` for a read, `W` for a write; the rules ignore any other value.
    generate_subscripts(a.cells, 1) AS cell_no,  -- The cell's place in the access's list, from 1.
    unnest(a.cells) AS cell  -- The cell's index in the slot.
FROM raw_dump_accesses AS a
JOIN _dumps AS d ON d.file_id = a.file_id;
