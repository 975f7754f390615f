-- The requests that remove nothing.
-- Grain: one row per such request.
CREATE VIEW prune_misses AS
WITH near_misses AS (
    SELECT request_key, bool_and(swapped) AS only_swapped
    FROM _prune_candidates
    GROUP BY request_key
)
SELECT
    r.request_no,  -- The request, from `prune_requests`.
    r.collection,  -- The collection that the request names.
    r.path,  -- The file that the request names, if any.
    r.m,  -- Rows of the result.
    r.n,  -- Columns of the result.
    r.batch,  -- Batch count.
    r.k,  -- The summed dimension.
    r.ldd,  -- Leading dimension of D, if given.
    r.ldc,  -- Leading dimension of C, if given.
    r.lda,  -- Leading dimension of A, if given.
    r.ldb,  -- Leading dimension of B, if given.
    r.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    r.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    r.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    r.entry_no,  -- The entry that the request names, if any.
    coalesce(c.only_swapped, false) AS swap_matches  -- Whether the request would match with batch and K swapped.
FROM _prune_requests AS r
LEFT JOIN near_misses AS c ON c.request_key = r.request_key
ANTI JOIN _prune_matches AS hit ON hit.request_key = r.request_key;
