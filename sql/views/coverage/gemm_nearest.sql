-- The tuned size that is nearest to a GEMM by `gemm_distance`, among the libraries that `gemm_coverage` looks in.
-- Grain: one row per call, or none if there is no such library.
-- Ties go to the first path, then to the first entry.
CREATE MACRO gemm_nearest(
    in_collection, on_arch, with_cu_count, size_m, size_n, size_batch, size_k,
    a_letter, b_letter, input_type, dest_type, compute_type
) AS TABLE
SELECT
    e.m,  -- Rows of the tuned size.
    e.n,  -- Columns of the tuned size.
    e.batch,  -- Batch count of the tuned size.
    e.k,  -- Summed dimension of the tuned size.
    -- The distance from the GEMM to the tuned size, in doublings. It is rounded, so that equal distances tie.
    round(gemm_distance(size_m, size_n, size_batch, size_k, e.m, e.n, e.batch, e.k), 9) AS distance,
    l.path,  -- The logic file that has the entry of the tuned size.
    e.line  -- The line where the entry of the tuned size starts.
FROM _libraries_serving(a_letter, b_letter, input_type, dest_type, compute_type) AS l
JOIN raw_logic_sizes AS e ON e.file_id = l.file_id
WHERE l.collection = in_collection
    AND l.arch = on_arch
    AND l.cu_count IS NOT DISTINCT FROM with_cu_count
    AND e.more_indices IS NULL
ORDER BY distance, l.path, e.entry_no
LIMIT 1;
