-- Type the launches of a trace, and warn of totals and of the measurements that cannot be read.
INSERT INTO raw_traces VALUES ($file_id, $layout);

-- A row of totals, as people add in a spreadsheet, would count every launch twice.
CREATE OR REPLACE TEMP TABLE trace_totals AS
SELECT line
FROM raw_sheet_rows
WHERE file_id = $file_id AND _is_totals_row(
    cells[$places.name], cells[$places.type], cells[$places.acceleratorcore], cells[$places.inputshapes]
);

INSERT INTO raw_trace_kernels
SELECT
    file_id,
    row_no,
    line,
    TRY_CAST(_trimmed(cells[$places.stepid]) AS BIGINT),
    TRY_CAST(_trimmed(cells[$places.deviceid]) AS BIGINT),
    TRY_CAST(_trimmed(cells[$places.streamid]) AS BIGINT),
    _trimmed(cells[$places.name]),
    _trimmed(cells[$places.type]),
    _trimmed(cells[$places.opstate]),
    _trimmed(cells[$places.acceleratorcore]),
    -- Nineteen digits are too many for a double.
    TRY_CAST(TRY_CAST(
        _with_point(cells[$places."starttime(us)"], ($marks::VARCHAR[])[$places."starttime(us)"]) AS DECIMAL(24, 3)
    ) * 1000 AS BIGINT),
    _cell_number(cells[$places."duration(us)"], ($marks::VARCHAR[])[$places."duration(us)"]),
    _cell_number(cells[$places."waittime(us)"], ($marks::VARCHAR[])[$places."waittime(us)"]),
    TRY_CAST(_trimmed(cells[$places.blockdim]) AS BIGINT),
    _trimmed(cells[$places.inputshapes]),
    _trimmed(cells[$places.inputdatatypes]),
    _trimmed(cells[$places.inputformats]),
    _trimmed(cells[$places.outputshapes]),
    _trimmed(cells[$places.outputdatatypes]),
    _trimmed(cells[$places.outputformats])
FROM raw_sheet_rows
WHERE file_id = $file_id AND line NOT IN (SELECT line FROM trace_totals);

SELECT line, 'warning', 'this row names no kernel, so it is left out; remove it if it holds totals or units'
FROM trace_totals
ORDER BY line
LIMIT 1001;

SELECT line, 'warning', _number_fault(cells[$places."duration(us)"], ($marks::VARCHAR[])[$places."duration(us)"]) AS fault
FROM raw_sheet_rows
WHERE file_id = $file_id AND fault IS NOT NULL AND line NOT IN (SELECT line FROM trace_totals)
ORDER BY line
LIMIT 1001;

-- One warning for each other measurement, since a unit is often in every cell of its column.
WITH odd_cells AS (
    SELECT r.line, c.column_no, c.heading, r.cells[c.column_no] AS cell
    FROM raw_sheet_rows AS r
    JOIN _sheet_columns AS c ON c.file_id = r.file_id
    WHERE r.file_id = $file_id AND c.role = 'measurement' AND c.column_no <> $places."duration(us)"
        AND CASE
            WHEN cell IS NULL OR TRY_CAST(cell AS DOUBLE) IS NOT NULL OR cell = 'N/A' THEN false
            ELSE _number_fault(_trimmed(cell), ($marks::VARCHAR[])[c.column_no]) IS NOT NULL
        END
)
SELECT
    min(line),
    'warning',
    format(
        '{} under {} is not a number and is left out (such cells in the column: {:,}); write a number such as 12.5',
        to_json(left(arg_min(cell, line), 40)), heading, count(*)
    )
FROM odd_cells
WHERE line NOT IN (SELECT line FROM trace_totals)
GROUP BY column_no, heading
ORDER BY min(line), column_no;

DROP TABLE trace_totals;
