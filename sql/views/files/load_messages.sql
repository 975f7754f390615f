-- Why a file failed or was skipped, and the warnings about files that loaded.
-- Grain: one row per warning or error.
CREATE VIEW load_messages AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    p.line,  -- The line in the file; NULL if the message is about the whole file.
    p.severity,  -- `error` if it stopped the file from loading, else `warning`.
    p.message  -- What is wrong, and what to do.
FROM raw_problems AS p
JOIN raw_files AS f ON f.file_id = p.file_id;
