-- Each request with the entries that fit it as it is written, and those that would with batch and K swapped.
CREATE VIEW _prune_candidates AS
-- The path is part of the join key. As a filter, it would first join a request for one file with the entries of its
-- size in every other file.
WITH keyed_entries AS (
    SELECT
        e.file_id, l.collection, l.path, l.arch, l.trans_a, l.trans_b, l.dtype, l.dest_dtype, l.compute_dtype,
        e.entry_no, e.m, e.n, e.batch, e.k, e.ldd, e.ldc, e.lda, e.ldb,
        CASE WHEN by_path THEN l.path ELSE '' END AS path_key,
        by_path
    FROM raw_logic_sizes AS e
    JOIN _gemm_libraries AS l ON l.file_id = e.file_id
    CROSS JOIN (SELECT DISTINCT path IS NOT NULL AS by_path FROM prune_requests) AS kinds
)
SELECT
    r.request_key,
    r.request_no,
    r.first_only,
    e.batch <> r.batch AS swapped,
    e.file_id,
    e.collection,
    e.path,
    e.entry_no,
    dense_rank() OVER (ORDER BY r.m, r.n, r.batch, r.k, r.ldd, r.ldc, r.lda, r.ldb, r.entry_no) AS condition_no
FROM _prune_requests AS r
JOIN keyed_entries AS e
    ON e.collection = r.collection
    AND e.by_path = (r.path IS NOT NULL)
    AND e.path_key = coalesce(r.path, '')
    AND e.m = r.m
    AND e.n = r.n
    AND least(e.batch, e.k) = least(r.batch, r.k)
    AND greatest(e.batch, e.k) = greatest(r.batch, r.k)
WHERE (r.ldd IS NULL OR r.ldd = e.ldd)
    AND (r.ldc IS NULL OR r.ldc = e.ldc)
    AND (r.lda IS NULL OR r.lda = e.lda)
    AND (r.ldb IS NULL OR r.ldb = e.ldb)
    AND (r.entry_no IS NULL OR r.entry_no = e.entry_no)
    -- A request that names an xf32 file asks for xf32.
    AND _request_fits(
        e.arch, e.trans_a, e.trans_b, e.dtype, e.dest_dtype, e.compute_dtype,
        r.trans_a, r.trans_b, r.dtype, NULL, CASE WHEN e.by_path THEN e.compute_dtype END
    );
