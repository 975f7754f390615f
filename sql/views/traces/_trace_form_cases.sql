-- The forms, numbered by case in the order of the first launch. Forms of one case differ, say, in a transposed operand.
CREATE VIEW _trace_form_cases AS
WITH firsts AS (
    SELECT
        collection, operator, earliest, input_cell, input_dtype_cell, input_format_cell, output_cell,
        output_dtype_cell, input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, signature, work_key,
        min(earliest) OVER (PARTITION BY collection, operator, work_key) AS case_start
    FROM _trace_forms
)
SELECT
    collection, operator, input_cell, input_dtype_cell, input_format_cell, output_cell, output_dtype_cell,
    input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, signature, work_key,
    earliest.path AS path, earliest.line AS line, earliest.layout AS layout, earliest.category AS category,
    earliest.op_state AS op_state, earliest.core AS core, earliest.output_formats AS output_formats,
    earliest = case_start AS is_first,
    dense_rank() OVER (PARTITION BY collection ORDER BY case_start) AS case_no
FROM firsts;
