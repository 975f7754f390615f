-- Every file that a sync has seen, and whether it loaded.
-- Grain: one row per (collection, path).
CREATE VIEW files AS
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    kind,  -- The format that the file was read as; NULL if skipped.
    status,  -- `loaded`, `failed` or `skipped`; `load_messages` has the reason.
    status = 'failed' AND sha256 IS NOT NULL AS stale,  -- Whether the file failed, so that its rows come from an earlier version.
    bytes,  -- Size of the stored version, or of the file if none is stored.
    sha256,  -- Hash of the stored bytes; NULL if there are none.
    synced_at  -- When the file was last read, in UTC.
FROM raw_files;
