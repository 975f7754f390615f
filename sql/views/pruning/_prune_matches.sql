-- Which request removes which entry.
-- `first_only` requests with equal conditions take turns: given entries 2, 5 and 9 of one size, the first request
-- removes 2 and the second 5. A fourth would remove nothing.
CREATE VIEW _prune_matches AS
SELECT request_key, request_no, file_id, collection, path, entry_no
FROM _prune_candidates
WHERE NOT swapped
QUALIFY NOT first_only
    OR dense_rank() OVER (PARTITION BY file_id, condition_no, first_only ORDER BY request_key)
    = dense_rank() OVER (PARTITION BY file_id, condition_no, first_only ORDER BY entry_no);
