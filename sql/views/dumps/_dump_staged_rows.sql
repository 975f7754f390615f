-- The rows of files that the loader has checked and staged without their headers, each with its line and cells.
CREATE MACRO _dump_staged_rows(file_ids, staged) AS TABLE
SELECT file_ids[CAST(file_index AS BIGINT) + 1] AS file_id, line, string_split(content, ',') AS cells
FROM read_csv(
    staged, columns = {'line': 'BIGINT', 'content': 'VARCHAR'}, auto_detect = false, header = false, delim = '|',
    quote = '', escape = '', compression = 'none', hive_partitioning = false
)
WHERE content IS NOT NULL;
