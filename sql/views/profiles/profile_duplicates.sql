-- The rows that `dedupe --by signature` removes. `dedupe` by case removes only those where `repeats` is `case`.
-- Of the rows with one key, the first measured row stays, else the first. Take three rows of equal shapes, with
-- `Seq Len` 128 (not measured), 4096 and 128. Row 1 repeats row 3's case; row 3 repeats only row 2's signature.
-- Grain: one row per (collection, path, row_no).
CREATE VIEW profile_duplicates AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    operator,  -- The operator: the file's name without its extension.
    row_no,  -- The row's number among the data rows of its file, from 1.
    line,  -- The line of the file where the row starts.
    -- `case` if another row stays for this row's case, else `signature`.
    CASE WHEN row_no <> case_row_no THEN 'case' ELSE 'signature' END AS repeats,
    first_row_no,  -- The file's first row with this signature.
    min(row_no) OVER same_case AS first_case_row_no,  -- The file's first row with this case.
    input_shapes,  -- Input shapes: `;` between tensors, `,` between dimensions.
    output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    case_columns,  -- JSON text of the other cells that describe the case, such as `{"Seq Len":"128"}`.
    signature,  -- msmodeling's key: shapes, data types and input formats, but not the operator.
    case_key,  -- The signature plus the output types, a MatMul's further inputs, and the case columns.
    latency_us,  -- The row's duration in microseconds; NULL if not measured.
    -- The slowest duration divided by the fastest, in the case or signature that is repeated; NULL if none is measured.
    CASE
        WHEN row_no <> case_row_no THEN max(latency_us) OVER same_case / min(latency_us) OVER same_case
        ELSE max(latency_us) OVER same_signature / min(latency_us) OVER same_signature
    END AS latency_ratio,
    signature_row_no,  -- The row that `dedupe --by signature` keeps in place of this one.
    case_row_no  -- The row that `dedupe` keeps for this case; it is this row if only the signature is repeated.
FROM profile_rows
WINDOW
    same_case AS (PARTITION BY collection, path, case_key),
    same_signature AS (PARTITION BY collection, path, signature)
QUALIFY row_no <> signature_row_no;
