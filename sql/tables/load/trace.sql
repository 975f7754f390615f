-- Type the launches of a trace, and warn of the durations that cannot be read.
INSERT INTO raw_traces VALUES ($file_id, $layout);

INSERT INTO raw_trace_kernels
SELECT
    file_id,
    row_no,
    line,
    TRY_CAST(cells[$places.stepid] AS BIGINT),
    TRY_CAST(cells[$places.deviceid] AS BIGINT),
    TRY_CAST(cells[$places.streamid] AS BIGINT),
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
    TRY_CAST(cells[$places.blockdim] AS BIGINT),
    _trimmed(cells[$places.inputshapes]),
    _trimmed(cells[$places.inputdatatypes]),
    _trimmed(cells[$places.inputformats]),
    _trimmed(cells[$places.outputshapes]),
    _trimmed(cells[$places.outputdatatypes]),
    _trimmed(cells[$places.outputformats])
FROM raw_sheet_rows
WHERE file_id = $file_id;

SELECT line, 'warning', _number_fault(cells[$places."duration(us)"], ($marks::VARCHAR[])[$places."duration(us)"]) AS fault
FROM raw_sheet_rows
WHERE file_id = $file_id AND fault IS NOT NULL
ORDER BY line
LIMIT 1001;
