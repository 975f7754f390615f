-- Each way in which the launches write an operator's shapes, types and formats, with its keys. A trace has few of
-- them, so this keys far fewer rows than there are launches.
CREATE VIEW _trace_forms AS
WITH distinct_forms AS (
    SELECT
        collection, operator, input_cell, input_dtypes, input_formats, output_cell, output_dtypes,
        min({
            'path': path, 'line': line, 'layout': layout, 'category': category, 'op_state': op_state, 'core': core,
            'output_formats': output_formats
        }) AS earliest
    FROM _trace_launches
    WHERE has_shapes
    GROUP BY collection, operator, input_cell, input_dtypes, input_formats, output_cell, output_dtypes
),
tidied AS (
    SELECT
        collection, operator, earliest, input_cell, output_cell, '' AS ep_size, '{}' AS case_columns,
        input_dtypes AS input_dtype_cell, input_formats AS input_format_cell, output_dtypes AS output_dtype_cell,
        _shape_text(input_cell) AS input_shapes, _shape_text(output_cell) AS output_shapes,
        _slot_text(d.input_dtypes) AS input_dtypes, _slot_text(d.input_formats) AS input_formats,
        _slot_text(d.output_dtypes) AS output_dtypes
    FROM distinct_forms AS d
)
SELECT
    collection, operator, earliest, input_cell, input_dtype_cell, input_format_cell, output_cell, output_dtype_cell,
    input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, signature,
    _work_key(operator, signature, case_key, case_columns) AS work_key
FROM _keyed('tidied');
