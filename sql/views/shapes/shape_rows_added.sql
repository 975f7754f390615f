-- The rows that `shape_requests` will add: those that repeat neither a row of their file nor an earlier request.
-- Grain: one row per (collection, path, added_no).
CREATE VIEW shape_rows_added AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    v.operator,  -- The operator: the file's name without its extension.
    -- The row's number among the file's new rows, from 1. New rows are in numeric order of their input shapes.
    row_number() OVER (
        PARTITION BY r.file_id ORDER BY r.shape_order, r.request_no, r.variant_no, r.output_shapes
    ) AS added_no,
    r.request_no,  -- The row of `shape_requests` that asks for this row.
    r.input_shapes,  -- Input shapes, with empty slots added until there are as many as in the template row.
    v.input_dtypes,  -- Input data types: from the request, else from the template row.
    v.input_formats,  -- Input formats: from the request, else from the template row.
    r.output_shapes,  -- Output shapes, with empty slots added until there are as many as in the template row.
    v.output_dtypes,  -- Output data types: from the request, else from the template row.
    v.case_columns  -- JSON text of the cells that describe the case, from the request or the template row.
FROM _shape_rows AS r
JOIN _shape_variants AS v ON v.variant_no = r.variant_no
JOIN raw_files AS f ON f.file_id = r.file_id;
