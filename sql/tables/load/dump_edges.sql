-- Each parameter named like a column is its place in the row.
INSERT INTO raw_dump_edges
SELECT
    file_id,
    line,
    cells[$stitchKind],
    CAST(cells[$slotIdx] AS BIGINT),
    CAST(cells[$producerFuncKey] AS BIGINT),
    CAST(cells[$producerFuncIdx] AS BIGINT),
    CAST(cells[$producerOpIdx] AS BIGINT),
    CAST(cells[$producerTaskId] AS BIGINT),
    CAST(cells[$consumerFuncKey] AS BIGINT),
    CAST(cells[$consumerFuncIdx] AS BIGINT),
    CAST(cells[$consumerOpIdx] AS BIGINT),
    CAST(cells[$consumerTaskId] AS BIGINT)
FROM _dump_staged_rows($each_file_id, $each_path);
