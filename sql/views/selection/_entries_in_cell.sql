-- The candidates of a grid: the entries of the cell that `found` names for each size.
CREATE MACRO _entries_in_cell(found, all_cells, entries) AS TABLE
WITH cell_entries AS MATERIALIZED (
    SELECT c.cell_id, c.batches, e.entry_id, e.entry_batch
    FROM query_table(all_cells) AS c
    JOIN query_table(entries) AS e USING (table_id, entry_m, entry_n)
)
SELECT f.size_id, f.table_no, f.is_newer, e.entry_id
FROM query_table(found) AS f
JOIN cell_entries AS e USING (cell_id)
WHERE CASE WHEN f.is_newer THEN e.entry_batch = _batch_in_cell(e.batches, f.aim_batch) ELSE true END;
