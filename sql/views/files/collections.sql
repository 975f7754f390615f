-- The synced folders.
-- Grain: one row per (collection).
CREATE VIEW collections AS
WITH request_counts AS (
    SELECT collection, count(*) AS requests
    FROM _requests
    GROUP BY collection
)
SELECT
    c.collection,  -- The name of the collection.
    c.folder,  -- The folder that holds the files.
    c.named,  -- Whether the user gave the name with `--name`; only a sync with that name then changes it.
    count(*) FILTER (WHERE f.status = 'loaded') AS loaded,  -- Number of files that loaded.
    count(*) FILTER (WHERE f.status = 'failed') AS failed,  -- Number of files that failed.
    count(*) FILTER (WHERE f.status = 'skipped') AS skipped,  -- Number of files of an unknown format.
    -- Size of the stored files, uncompressed.
    CAST(coalesce(sum(f.bytes) FILTER (WHERE f.sha256 IS NOT NULL), 0) AS BIGINT) AS bytes,
    coalesce(r.requests, 0) AS requests,  -- Number of requests that wait for an export.
    max(f.synced_at) AS synced_at  -- When a file was last read, in UTC.
FROM raw_collections AS c
LEFT JOIN raw_files AS f ON f.collection = c.collection
LEFT JOIN request_counts AS r ON r.collection = c.collection
GROUP BY c.collection, c.folder, c.named, r.requests;
