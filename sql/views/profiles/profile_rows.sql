-- The rows of operator files, with the keys that say which describe the same work.
-- Grain: one row per (collection, path, row_no).
CREATE VIEW profile_rows AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    s.operator,  -- The operator: the file's name without its extension.
    r.row_no,  -- The row's number among the data rows of its file, from 1.
    r.line,  -- The line of the file where the row starts.
    r.input_shapes,  -- Input shapes: `;` between tensors, `,` between dimensions.
    r.input_dtypes,  -- Input data types, such as `DT_BF16;FLOAT`.
    r.input_formats,  -- Input formats, such as `ND;FRACTAL_NZ`.
    r.output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    r.output_dtypes,  -- Output data types, such as `DT_BF16;FLOAT`.
    r.output_formats,  -- Output formats, such as `ND;FRACTAL_NZ`.
    r.case_columns,  -- JSON text of the other cells that describe the case, such as `{"Seq Len":"128"}`.
    r.signature,  -- msmodeling's key: shapes, data types and input formats, but not the operator.
    r.case_key,  -- The signature plus the output types, a MatMul's further inputs, and the case columns.
    r.latency_us,  -- The row's duration in microseconds; NULL if not measured.
    -- The file's first row with this signature.
    min(r.row_no) OVER (PARTITION BY r.file_id, r.signature) AS first_row_no,
    -- The row that is kept for this signature: the first measured row, else the first row.
    coalesce(
        min(CASE WHEN r.latency_us IS NOT NULL THEN r.row_no END) OVER (PARTITION BY r.file_id, r.signature),
        min(r.row_no) OVER (PARTITION BY r.file_id, r.signature)
    ) AS signature_row_no,
    -- The row that is kept for this case: the first measured row, else the first row.
    coalesce(
        min(CASE WHEN r.latency_us IS NOT NULL THEN r.row_no END) OVER (PARTITION BY r.file_id, r.case_key),
        min(r.row_no) OVER (PARTITION BY r.file_id, r.case_key)
    ) AS case_row_no
FROM raw_profile_rows AS r
JOIN raw_sheets AS s ON s.file_id = r.file_id
JOIN raw_files AS f ON f.file_id = r.file_id;
