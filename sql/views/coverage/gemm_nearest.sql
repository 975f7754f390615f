-- The tuned size that is nearest to a GEMM by `gemm_distance`, among the libraries that `gemm_coverage` looks in.
-- Grain: one row per call, or none if there is no such library.
-- Ties go to the first path, then to the first entry.
CREATE MACRO gemm_nearest(
    in_collection, on_arch, with_cu_count, size_m, size_n, size_batch, size_k,
    a_letter, b_letter, input_type, dest_type, compute_type
) AS TABLE
WITH candidates AS (
    SELECT
        l.path, e.entry_no, e.line, e.m, e.n, e.batch, e.k,
        -- Rounded, so that equal distances tie whatever the order of their terms.
        round(gemm_distance(size_m, size_n, size_batch, size_k, e.m, e.n, e.batch, e.k), 9) AS distance
    FROM _libraries_serving(a_letter, b_letter, input_type, dest_type, compute_type) AS l
    JOIN raw_logic_sizes AS e ON e.file_id = l.file_id
    WHERE l.collection = in_collection
        AND l.arch = on_arch
        AND l.cu_count IS NOT DISTINCT FROM with_cu_count
        AND e.more_indices IS NULL
)
SELECT
    c.m,  -- Rows of the tuned size.
    c.n,  -- Columns of the tuned size.
    c.batch,  -- Batch count of the tuned size.
    c.k,  -- Summed dimension of the tuned size.
    c.distance,  -- The distance from the GEMM to the tuned size, in doublings.
    c.path,  -- The logic file that has the entry of the tuned size.
    c.line  -- The line where the entry of the tuned size starts.
FROM candidates AS c
ORDER BY c.distance, c.path, c.entry_no
LIMIT 1;
