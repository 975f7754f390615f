-- The rows of a file that the loader has checked and staged without its header, each with its line and cells.
CREATE MACRO _dump_staged_rows(staged) AS TABLE
SELECT line, string_split(content, ',') AS cells
FROM read_csv(
    staged, columns = {'line': 'BIGINT', 'content': 'VARCHAR'}, auto_detect = false, header = false, delim = '|',
    quote = '', escape = '', compression = 'none', hive_partitioning = false
)
WHERE content IS NOT NULL;
