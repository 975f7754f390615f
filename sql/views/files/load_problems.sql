-- The same rows as `load_messages`, under its older name.
-- Grain: one row per warning or error.
CREATE VIEW load_problems AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    line,  -- The line in the file; NULL if the message is about the whole file.
    severity,  -- `error` if it stopped the file from loading, else `warning`.
    message  -- What is wrong, and what to do.
FROM load_messages;
