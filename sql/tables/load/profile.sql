-- Key the rows of operator files, and warn of the cells that cannot be read.
CREATE OR REPLACE TEMP TABLE keyed_rows AS
WITH layout AS (
    SELECT
        file_id,
        list({'column_no': column_no, 'heading': heading} ORDER BY heading) FILTER (role = 'case') AS case_headings
    FROM _sheet_columns
    WHERE file_id IN (SELECT unnest($each_file_id))
    GROUP BY file_id
),
timing AS (
    SELECT file_id, list(column_no ORDER BY choice_no) AS timed_columns, list(unit_us ORDER BY choice_no) AS units_us
    FROM _duration_columns
    WHERE file_id IN (SELECT unnest($each_file_id))
    GROUP BY file_id
),
sheets AS (
    SELECT file_id, operator, thousands_marks AS marks, places, case_headings, timed_columns, units_us
    FROM (SELECT unnest($each_file_id) AS file_id, unnest($each_places) AS places)
    JOIN raw_sheets USING (file_id)
    JOIN layout USING (file_id)
    LEFT JOIN timing USING (file_id)
),
-- The rows are distinct already. But DuckDB scans up to 122,880 of them on one core, and a DISTINCT's result on all.
picked AS (
    SELECT DISTINCT
        file_id,
        row_no,
        line,
        operator,
        _cell(cells, places.inputshapes) AS input_cell,
        _cell(cells, places.inputdatatypes) AS input_dtypes,
        _cell(cells, places.inputformats) AS input_formats,
        _cell(cells, places.outputshapes) AS output_cell,
        _cell(cells, places.outputdatatypes) AS output_dtypes,
        _cell(cells, places.outputformats) AS output_formats,
        _cell(cells, places.epsize) AS ep_size,
        _case_json(cells, case_headings) AS case_columns,
        -- Zero or empty means not measured.
        list_filter(
            list_transform(timed_columns, lambda c, n: _in_us(_cell_number(cells[c], marks[c]), units_us[n])),
            lambda duration: duration > 0
        )[1] AS latency_us,
        list_any_value(list_transform(timed_columns, lambda c: _number_fault(cells[c], marks[c]))) AS number_fault
    FROM raw_sheet_rows JOIN sheets USING (file_id)
),
tidied AS (
    SELECT
        file_id, row_no, line, operator, input_cell, ep_size, case_columns, latency_us, number_fault,
        _shape_text(input_cell) AS input_shapes,
        _slot_text(input_dtypes) AS input_dtypes,
        _slot_text(input_formats) AS input_formats,
        _shape_text(output_cell) AS output_shapes,
        _slot_text(output_dtypes) AS output_dtypes,
        _slot_text(output_formats) AS output_formats
    FROM picked
)
SELECT
    file_id, row_no, line, input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, output_formats,
    case_columns, signature, case_key, latency_us, number_fault,
    CASE
        WHEN input_cell = '' AND concat(input_dtypes, output_shapes, output_dtypes) = ''
            THEN 'this row has neither shapes nor types; remove it if it holds totals or units'
        ELSE _shape_fault(input_shapes || ';' || output_shapes) || '; the row is compared as text'
    END AS shape_fault
FROM _keyed('tidied');

INSERT INTO raw_profile_rows
SELECT
    file_id, row_no, line, input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, output_formats,
    case_columns, signature, case_key, latency_us
FROM keyed_rows
ORDER BY file_id, row_no;

SELECT file_id, line, 'warning', concat_ws('; ', shape_fault, number_fault)
FROM keyed_rows
WHERE coalesce(shape_fault, number_fault) IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY file_id ORDER BY line) <= 1001
ORDER BY line;

DROP TABLE keyed_rows;
