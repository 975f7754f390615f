-- Each parameter named like a column is its place in the row; 0, for one that is absent, gives NULL.
INSERT INTO raw_dump_tasks
SELECT
    file_id,
    line,
    CAST(cells[$seqNo] AS BIGINT),
    CAST(cells[$taskId] AS BIGINT),
    CAST(cells[$rootIndex] AS BIGINT),
    cells[$rootHash],
    CAST(cells[$opmagic] AS BIGINT),
    CAST(cells[$leafIndex] AS BIGINT),
    cells[$leafHash],
    CAST(cells[$coreType] AS BIGINT),
    CAST(cells[$psgId] AS BIGINT),
    CAST(cells[$wrapId] AS BIGINT),
    CAST(cells[$staticSuccCount] AS BIGINT),
    cells[$funcHash],
    CAST(list_filter(cells[$successors:], lambda cell: cell <> '') AS BIGINT[])
FROM _dump_staged_rows($each_file_id, $each_path);
