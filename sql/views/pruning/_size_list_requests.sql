-- The rows of `prune_requests` that a size list means. `first_match` imitates RemoveSizes.py, which reads only the four
-- sizes. The leading dimensions of a logged call describe its buffers, not an entry.
CREATE MACRO _size_list_requests(logic_collection, first_match) AS TABLE
WITH listed AS (
    SELECT
        size_no, m, n, batch, k, ldd, ldc, lda, ldb, trans_a, trans_b, dtype, dest_dtype, compute_dtype,
        NOT (logged OR first_match) AS by_leading_dims,
        coalesce(dest_dtype, compute_dtype) IS NOT NULL AS by_path
    FROM raw_gemm_sizes
),
-- A request has no result or compute type. A size that has one gets a request for each library with that type.
served AS (
    SELECT DISTINCT s.size_no, l.path
    FROM listed AS s
    JOIN _gemm_libraries AS l ON _request_fits(
        l.arch, l.trans_a, l.trans_b, l.dtype, l.dest_dtype, l.compute_dtype,
        s.trans_a, s.trans_b, s.dtype, s.dest_dtype, s.compute_dtype
    )
    JOIN raw_logic_sizes AS e ON e.file_id = l.file_id AND e.m = s.m AND e.n = s.n AND e.batch + e.k = s.batch + s.k
    WHERE s.by_path
)
SELECT
    size_no AS request_no, logic_collection AS collection, m, n, batch, k, trans_a, trans_b, dtype,
    if(by_leading_dims, ldd, NULL) AS ldd, if(by_leading_dims, ldc, NULL) AS ldc,
    if(by_leading_dims, lda, NULL) AS lda, if(by_leading_dims, ldb, NULL) AS ldb,
    if(by_path, coalesce(served.path, ''), NULL) AS path,  -- No file has the empty path.
    first_match AS first_only
FROM listed
LEFT JOIN served USING (size_no);
