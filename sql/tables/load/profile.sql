-- Key the rows of an operator file, and warn of the cells that cannot be read.
CREATE OR REPLACE TEMP TABLE keyed_rows AS
WITH layout AS (
    SELECT
        list({'column_no': column_no, 'heading': heading} ORDER BY heading) FILTER (role = 'case') AS case_headings
    FROM _sheet_columns
    WHERE file_id = $file_id
),
timing AS (
    SELECT list(column_no ORDER BY choice_no) AS timed_columns, list(unit_us ORDER BY choice_no) AS units_us
    FROM _duration_columns
    WHERE file_id = $file_id
),
-- The rows are distinct already. But DuckDB scans up to 122,880 of them on one core, and a DISTINCT's result on all.
picked AS (
    SELECT DISTINCT
        row_no,
        line,
        _cell(cells, $places.inputshapes) AS input_cell,
        _cell(cells, $places.inputdatatypes) AS input_dtypes,
        _cell(cells, $places.inputformats) AS input_formats,
        _cell(cells, $places.outputshapes) AS output_cell,
        _cell(cells, $places.outputdatatypes) AS output_dtypes,
        _cell(cells, $places.outputformats) AS output_formats,
        _cell(cells, $places.epsize) AS ep_size,
        _case_json(cells, case_headings) AS case_columns,
        -- Zero or empty means not measured.
        list_filter(
            list_transform(timed_columns, lambda c, n: _in_us(_cell_number(cells[c], ($marks::VARCHAR[])[c]), units_us[n])),
            lambda duration: duration > 0
        )[1] AS latency_us,
        list_any_value(list_transform(timed_columns, lambda c: _number_fault(cells[c], ($marks::VARCHAR[])[c]))) AS number_fault
    FROM raw_sheet_rows, layout, timing
    WHERE file_id = $file_id
),
tidied AS (
    SELECT
        row_no, line, input_cell, ep_size, case_columns, latency_us, number_fault,
        $operator AS operator,
        _shape_text(input_cell) AS input_shapes,
        _slot_text(input_dtypes) AS input_dtypes,
        _slot_text(input_formats) AS input_formats,
        _shape_text(output_cell) AS output_shapes,
        _slot_text(output_dtypes) AS output_dtypes,
        _slot_text(output_formats) AS output_formats
    FROM picked
)
SELECT
    row_no, line, input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, output_formats,
    case_columns, signature, case_key, latency_us, number_fault,
    CASE
        WHEN input_cell = '' AND concat(input_dtypes, output_shapes, output_dtypes) = ''
            THEN 'this row has neither shapes nor types; remove it if it holds totals or units'
        ELSE _shape_fault(input_shapes || ';' || output_shapes) || '; the row is compared as text'
    END AS shape_fault
FROM _keyed('tidied');

INSERT INTO raw_profile_rows
SELECT
    $file_id, row_no, line, input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, output_formats,
    case_columns, signature, case_key, latency_us
FROM keyed_rows
ORDER BY row_no;

SELECT line, 'warning', concat_ws('; ', shape_fault, number_fault)
FROM keyed_rows
WHERE coalesce(shape_fault, number_fault) IS NOT NULL
ORDER BY line
LIMIT 1001;

DROP TABLE keyed_rows;
