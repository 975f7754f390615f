-- The `filename` and `content` of files that a loader has staged.
-- `read_text` would take a folder such as `size=1` in their paths for a partition, unless one file is outside it.
CREATE MACRO _staged_texts(paths) AS TABLE
SELECT filename, nullif(content, '') AS content FROM read_text(['/dev/null'] || paths);
