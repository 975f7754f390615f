-- The synced folders.
-- Grain: one row per (collection).
CREATE VIEW collections AS
WITH file_counts AS (
    SELECT
        collection,
        count(*) FILTER (WHERE status = 'loaded') AS loaded,
        count(*) FILTER (WHERE status = 'failed') AS failed,
        count(*) FILTER (WHERE status = 'skipped') AS skipped,
        CAST(sum(bytes) FILTER (WHERE sha256 IS NOT NULL) AS BIGINT) AS bytes,
        max(synced_at) AS synced_at
    FROM raw_files
    GROUP BY collection
),
request_counts AS (
    SELECT collection, count(*) AS requests
    FROM _requests
    GROUP BY collection
)
SELECT
    c.collection,  -- The name of the collection.
    c.folder,  -- The folder that holds the files.
    c.named,  -- Whether the user gave the name with `--name`; only a sync with that name then changes it.
    coalesce(f.loaded, 0) AS loaded,  -- Number of files that loaded.
    coalesce(f.failed, 0) AS failed,  -- Number of files that failed.
    coalesce(f.skipped, 0) AS skipped,  -- Number of files of an unknown format.
    coalesce(f.bytes, 0) AS bytes,  -- Size of the stored files, uncompressed.
    coalesce(r.requests, 0) AS requests,  -- Number of requests that wait for an export.
    f.synced_at  -- When a file was last read, in UTC.
FROM raw_collections AS c
LEFT JOIN file_counts AS f ON f.collection = c.collection
LEFT JOIN request_counts AS r ON r.collection = c.collection;
