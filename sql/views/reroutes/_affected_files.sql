-- The GEMM logic files of two collections whose calls an edit can reach, with columns of `_selection_files`.
-- A file `is_edited` if the other side has none with the same path and content. It affects the files that have its
-- transposes and types, on its architecture. Nothing else is searched, so a small edit of a large tree costs little.
CREATE MACRO _affected_files(old_collection, new_collection) AS TABLE
WITH both_sides AS MATERIALIZED (
    SELECT
        *,
        collection = new_collection AS is_new,
        (
            is_classic, _transpose_for(dtype, trans_a), _transpose_for(dtype, trans_b),
            _dtype_on('gfx942', dtype), _dtype_on('gfx942', dest_dtype)  -- The architecture that tells fewest types apart.
        ) AS call_family
    FROM _selection_files
    WHERE collection IN (old_collection, new_collection) AND old_collection <> new_collection
    UNION ALL BY NAME
    SELECT fault AS collection FROM _unknown_collections([old_collection, new_collection])
),
parts AS (
    SELECT file_id, hash(header, trees, problem_type, dialect, library_type) AS digest FROM raw_logic_libraries
    UNION ALL
    SELECT file_id, hash(concat(solution_position, fingerprint)) FROM raw_logic_solutions
    UNION ALL
    SELECT file_id, hash([entry_no, m, n, batch, k, solution_position], score) FROM raw_logic_sizes
    UNION ALL
    SELECT
        file_id, hash([entry_no, m_min, m_max, n_min, n_max, batch_min, batch_max, k_min, k_max, solution_position])
    FROM raw_logic_ranges
),
digests AS (SELECT file_id, sum(digest) AS digest FROM parts SEMI JOIN both_sides USING (file_id) GROUP BY file_id),
marked AS MATERIALIZED (
    SELECT f.*, d.digest, count(*) OVER (PARTITION BY f.path, f.ships, d.digest) = 1 AS is_edited
    FROM both_sides AS f
    JOIN digests AS d USING (file_id)
)
SELECT
    file_id, collection, path, is_new, is_edited, f.arch, cu_count, is_apu, device_ids, method,
    trans_a, trans_b, dtype, mac_a_dtype, dest_dtype, is_xf32, accumulates_wider, strided_batched, perf_metric, alt_impl,
    bias, activation, scale_ab, scale_cd, alpha_vector, aux, gradient, grouped, sparse, amax, stochastic_rounding,
    block_scale_a, block_scale_b, bias_dtypes, bias_source, swizzled, f.call_family, digest
FROM marked AS f
SEMI JOIN (SELECT DISTINCT call_family, arch FROM marked WHERE is_edited AND ships) AS e
    ON e.call_family = f.call_family AND (e.arch = f.arch OR 'fallback' IN (e.arch, f.arch))
WHERE f.ships;
