-- The tuned size that is nearest to a GEMM by `gemm_distance`, among the libraries that `gemm_coverage` counts for a
-- call without features, on any device of that architecture and CU count.
-- Grain: one row per call, or none if there is no such library.
-- Ties go to the first path, then to the first entry.
CREATE MACRO gemm_nearest(
    in_collection, on_arch, with_cu_count, size_m, size_n, size_batch, size_k,
    a_letter, b_letter, input_type, dest_type, compute_type
) AS TABLE
WITH bare_call AS (
    SELECT
        1 AS kind_id, CAST(a_letter AS VARCHAR) AS trans_a, CAST(b_letter AS VARCHAR) AS trans_b,
        CAST(input_type AS VARCHAR) AS dtype, CAST(dest_type AS VARCHAR) AS dest_dtype,
        CAST(compute_type AS VARCHAR) AS compute_dtype,
        s.compute_input_dtype, s.bias, s.bias_dtype, s.activation, s.scale_a, s.scale_b, s.scale_c, s.scale_d,
        s.alpha_vector, s.amax, s.sparse, s.grouped, s.strided_batched, s.gradient, s.aux, s.fp16_alt_impl,
        s.fp16_alt_impl_round, s.cu_efficiency, s.stochastic_rounding, s.bias_source, s.swizzle_a, s.swizzle_b
    FROM (SELECT 1 AS one) AS o
    LEFT JOIN raw_gemm_sizes AS s ON false  -- Every feature is NULL, with its type.
),
plain_kind AS (FROM _as_plain_calls('bare_call')),
asked_devices AS (
    SELECT
        d.logic_collection, d.arch, d.cu_count, d.is_apu, d.device_id,
        row_number() OVER (ORDER BY d.is_apu, d.device_id) AS device_no
    FROM _selection_devices AS d
    WHERE d.logic_collection = in_collection AND d.arch = on_arch AND d.cu_count IS NOT DISTINCT FROM with_cu_count
),
one_gap AS (
    SELECT 1 AS gap_id, size_m AS m, size_n AS n, size_batch AS batch, size_k AS k, u.file_ids
    FROM (
        SELECT list_sort(list(DISTINCT x.file_id)) AS file_ids
        FROM _files_counted('plain_kind', 'asked_devices') AS x
        WHERE x.counts
    ) AS u
)
SELECT
    e.m,  -- Rows of the tuned size.
    e.n,  -- Columns of the tuned size.
    e.batch,  -- Batch count of the tuned size.
    e.k,  -- Summed dimension of the tuned size.
    e.distance,  -- The distance from the GEMM to the tuned size, in doublings.
    e.path,  -- The logic file that has the entry of the tuned size.
    e.line  -- The line where the entry of the tuned size starts.
FROM (
    FROM _nearest_entries('one_gap')
    UNION ALL BY NAME
    SELECT fault AS path, CAST(fault AS BIGINT) AS m, CAST(fault AS DOUBLE) AS distance
    FROM _unknown_collections([in_collection])
) AS e;
