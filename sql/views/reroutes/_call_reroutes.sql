-- The calls that may get another kernel: the rows of `_paired_answers`, for each device and `library`.
-- `listed_calls` has the columns of `_distinct_calls`. `hardware` and `files` are those of `_paired_routes`.
-- A call's share of the work is its share of the measured time or, if the workload has none, of the FLOPs.
CREATE MACRO _call_reroutes(listed_calls, hardware, files) AS TABLE
WITH weighed_calls AS MATERIALIZED (
    SELECT
        *,
        coalesce(time_us, CAST(2 AS DOUBLE) * m * n * batch * k * calls) AS work,
        100 * work / nullif(sum(work) OVER (), 0) AS work_pct
    FROM _with_kind(listed_calls)
),
listed_kinds AS (FROM weighed_calls WHERE call_id = kind_id),
call_routes AS MATERIALIZED (FROM _paired_routes('listed_kinds', hardware, files)),
call_searches AS MATERIALIZED (
    SELECT DISTINCT kind_id, pair_id, library, arch, cu_count, is_apu, device_id FROM call_routes
),
call_probes AS MATERIALIZED (
    SELECT call_id, pair_id, m, n, batch, k, lda, ldb, ldc, ldd, alpha, beta, c_equals_d, row_number() OVER () AS probe_id
    FROM weighed_calls
    JOIN call_searches USING (kind_id)
)
SELECT
    c.call_id, c.line, c.m, c.n, c.batch, c.k, c.trans_a, c.trans_b, c.dtype, c.dest_dtype, c.calls, c.time_us, c.work_pct,
    s.pair_id, s.library, s.arch, s.cu_count, s.is_apu, s.device_id, a.change, a.old, a.new
FROM _paired_answers('call_probes', 'call_routes') AS a
JOIN weighed_calls AS c USING (call_id)
JOIN call_searches AS s USING (pair_id);
