-- Every cell of the operator files, as written.
-- Grain: one row per (collection, path, row_no, column_no).
CREATE VIEW profile_cells AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    s.operator,  -- The operator: the file's name without its extension.
    r.row_no,  -- The row's number among the data rows of its file, from 1.
    c.column_no,  -- The column's number, from 1.
    c.heading,  -- The column's name; a repeated or missing one gets its `column_no` added.
    c.role,  -- `base` (state, core, shapes, types, formats), `measurement`, or `case` for any other column.
    r.cells[c.column_no] AS cell  -- The cell's text, as written.
FROM raw_sheet_rows AS r
JOIN raw_sheets AS s ON s.file_id = r.file_id
JOIN _sheet_columns AS c ON c.file_id = r.file_id
JOIN raw_files AS f ON f.file_id = r.file_id
WHERE s.operator IS NOT NULL;
