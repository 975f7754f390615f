-- The row that `dedupe` keeps for each case of an operator file: the first measured row, else the first row.
-- Grain: one row per (collection, path, case_key).
CREATE VIEW profile_unique AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    operator,  -- The operator: the file's name without its extension.
    row_no,  -- The row's number among the data rows of its file, from 1.
    line,  -- The line of the file where the row starts.
    input_shapes,  -- Input shapes: `;` between tensors, `,` between dimensions.
    input_dtypes,  -- Input data types, such as `DT_BF16;FLOAT`.
    input_formats,  -- Input formats, such as `ND;FRACTAL_NZ`.
    output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    output_dtypes,  -- Output data types, such as `DT_BF16;FLOAT`.
    output_formats,  -- Output formats, such as `ND;FRACTAL_NZ`.
    case_columns,  -- JSON text of the other cells that describe the case, such as `{"Seq Len":"128"}`.
    signature,  -- msmodeling's key: shapes, data types and input formats, but not the operator.
    case_key,  -- The signature plus the output types, a MatMul's further inputs, and the case columns.
    latency_us,  -- The row's duration in microseconds; NULL if no row of the case is measured.
    count(*) OVER (PARTITION BY collection, path, case_key) AS row_count  -- Rows of the file with this case.
FROM profile_rows
QUALIFY row_no = case_row_no;
