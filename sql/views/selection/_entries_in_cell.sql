-- The candidates of a grid: the entries of the cell that `found` names for each size.
CREATE MACRO _entries_in_cell(found, all_cells, entries) AS TABLE
SELECT f.size_id, f.table_no, f.is_newer, e.entry_id
FROM query_table(found) AS f
JOIN query_table(all_cells) AS c USING (cell_id)
JOIN query_table(entries) AS e USING (table_id, entry_m, entry_n)
WHERE CASE WHEN f.is_newer THEN e.entry_batch = _batch_in_cell(c.batches, f.aim_batch) ELSE true END;
