-- Each stored file with its pinned path, which names the content too: `a.yaml@sha256:3fa9c1d2e4b5`.
-- A position means the file as synced. So when a sync changes the file, the waiting requests that name a position get
-- the pinned path of the old content. They then match no file, until that content comes back.
-- The row with a NULL path stands for all logic files of the collection, as it does in a request.
-- DuckDB only: it is needed only while files are synced.
CREATE VIEW _file_versions AS
SELECT file_id, collection, path, path || '@sha256:' || left(sha256, 12) AS pinned_path
FROM raw_files
WHERE sha256 IS NOT NULL
UNION ALL
SELECT
    NULL AS file_id, collection, NULL AS path,
    '*@sha256:' || left(sha256(string_agg(path || sha256, '' ORDER BY path)), 12) AS pinned_path
FROM raw_files
WHERE sha256 IS NOT NULL AND kind = 'logic'
GROUP BY collection;
