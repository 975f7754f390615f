-- The launches with the number of their case; NULL for a launch without shapes.
CREATE VIEW _trace_case_launches AS
SELECT
    k.collection, c.case_no, k.file_id, k.row_no, k.step_id, k.name, k.operator, k.category, k.duration_us,
    k.measured_us, k.wait_us
FROM _trace_launches AS k
LEFT JOIN _trace_form_cases AS c
    ON c.collection = k.collection AND c.operator = k.operator
    AND c.input_cell = k.input_cell AND c.input_dtype_cell = k.input_dtypes AND c.input_format_cell = k.input_formats
    AND c.output_cell = k.output_cell AND c.output_dtype_cell = k.output_dtypes;
