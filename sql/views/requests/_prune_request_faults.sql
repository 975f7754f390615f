-- The prune requests that remove nothing. A list of sizes is often meant for many libraries, so this is a warning.
CREATE VIEW _prune_request_faults AS
SELECT
    'prune_requests' AS request_table, collection, path, request_no, _size_words(m, n, batch, k) AS request,
    'warning' AS severity,
    CASE
        WHEN swap_matches THEN 'matched nothing; it would with batch and K swapped, and the order is m,n,batch,k'
        ELSE 'matched nothing'
    END AS message
FROM prune_misses
WHERE path IS NOT DISTINCT FROM _unpinned(path);
