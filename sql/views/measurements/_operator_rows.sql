-- The rows of `_operator_files`, with the keys by which they match the cases of other files and of traces.
CREATE VIEW _operator_rows AS
SELECT
    f.file_id, f.collection, f.path, f.operator, f.family, r.row_no, r.line, r.input_shapes, r.input_dtypes,
    r.output_shapes, r.case_columns, r.latency_us, r.signature,
    _match_signature(f.operator, r.signature) AS match_signature,
    _work_key(f.operator, r.signature, r.case_key, r.case_columns) AS work_key
FROM raw_profile_rows AS r
JOIN _operator_files AS f ON f.file_id = r.file_id;
