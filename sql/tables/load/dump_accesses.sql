-- Each parameter named like a column is its place in the row.
INSERT INTO raw_dump_accesses
SELECT
    file_id,
    line,
    CAST(cells[$seqNo] AS BIGINT),
    CAST(cells[$slotIdx] AS BIGINT),
    CAST(cells[$funcIdx] AS BIGINT),
    CAST(cells[$opIdx] AS BIGINT),
    CAST(cells[$taskId] AS BIGINT),
    cells[$accessType],
    CAST(replace(cells[$cellIdxList], ';', ',') AS BIGINT[]),
    CAST(cells[$allConcrete] AS BIGINT)
FROM _dump_staged_rows($each_file_id, $each_path);
