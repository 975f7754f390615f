-- The requests whose file is missing, of another kind, or no longer the one that they were written for.
-- `_prune_request_faults` and `_shape_request_faults` report the missing files of their own requests.
CREATE VIEW _request_file_faults AS
WITH checked AS (
    SELECT
        r.request_table, r.collection, nullif(_unpinned(r.path), '*') AS path, r.request_no, r.request,
        CASE
            WHEN r.path <> _unpinned(r.path) THEN concat(
                CASE WHEN r.path LIKE '*@%' THEN 'a logic file' ELSE 'the file' END,
                ' has changed since the request was made, so its position may now mean something else; ',
                'delete the request from ', r.request_table, ', and insert it again if it is still right'
            )
            WHEN r.request_table IN ('prune_requests', 'shape_requests') THEN NULL
            WHEN c.collection IS NULL THEN 'no such collection; correct its name'
            WHEN r.path IS NULL THEN NULL
            WHEN f.file_id IS NULL THEN 'no such file; give the path as the view files shows it'
            WHEN f.status = 'failed' THEN 'the file failed to load; fix it and sync again'
            WHEN r.request_table <> 'cell_requests'
                THEN CASE WHEN f.kind IS DISTINCT FROM 'logic' THEN 'this is not a logic file; correct the path' END
            WHEN f.status <> 'loaded' OR f.kind = 'logic'
                OR NOT (f.kind IN ('csv', 'profile', 'trace') OR regexp_matches(f.path, '(?i)\.[ct]sv(\.gz)?$'))
                THEN 'this is not a loaded CSV file; correct the path'
        END AS message
    FROM _requests AS r
    LEFT JOIN raw_collections AS c ON c.collection = r.collection
    LEFT JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
)
SELECT request_table, collection, path, request_no, request, 'error' AS severity, message
FROM checked
WHERE message IS NOT NULL;
