-- Join each launch of a PyTorch trace to its operator, and add up the time of each distinct GEMM.
SELECT NULL, 'error', 'a launch has no name, or no duration (dur) of 0 or more; record the trace again'
FROM torch_events
WHERE is_launch AND NOT coalesce(event_name IS NOT NULL AND dur BETWEEN 0 AND 1e15, false)
LIMIT 1;

SELECT line, 'error', format('the External id {} is not a whole number; record the trace again', bad_id[:40])
FROM torch_events
WHERE bad_id IS NOT NULL
ORDER BY ALL
LIMIT 1;

-- Traces of several processes, joined into one file, use the same ids. Such an id names no operator for sure.
CREATE OR REPLACE TEMP TABLE torch_shared_ids AS
SELECT id, min(line) AS line
FROM torch_events
WHERE NOT is_launch AND id IN (SELECT id FROM torch_events WHERE line IS NOT NULL)
GROUP BY id
HAVING count(*) > 1;

SELECT
    min(line), 'warning',
    format('{:,} GEMM operators share their External id with another operator, so their launches have no shape; ', count(*))
        || 'use one trace for each process'
FROM torch_shared_ids
HAVING count(*) > 0;

-- X is [batch,] M x K and W is [batch,] K x N. BLAS is column-major, so A is W, B is X, m is N and n is M.
CREATE OR REPLACE TEMP TABLE torch_shapes AS
WITH forms AS (
    SELECT
        op, dims, strides, types, x_place, bias_place,
        TRY_CAST(dims AS BIGINT[][]) AS all_dims,
        TRY_CAST(strides AS BIGINT[][]) AS all_strides,
        TRY_CAST(types AS VARCHAR[]) AS torch_types,
        list_transform(torch_types, lambda t: coalesce(($dtypes::VARCHAR[])[list_position($torch_types::VARCHAR[], t)], t))
            AS all_types,
        all_dims[x_place] AS x,
        all_dims[x_place + 1] AS w
    FROM (SELECT DISTINCT event_name AS op, dims, strides, types FROM torch_events WHERE line IS NOT NULL)
    JOIN _torch_gemm_operators USING (op)
)
SELECT
    op, dims, strides, types,
    w[-1] AS m,
    x[-2] AS n,
    coalesce(x[-3], 1) AS batch,
    x[-1] * if(all_types[x_place] = 'fp4', 2, 1) AS k,  -- PyTorch counts pairs of 4-bit floats.
    _torch_transpose(w, all_strides[x_place + 1]) AS trans_a,
    _torch_transpose(x, all_strides[x_place]) AS trans_b,
    if(all_types[x_place] = all_types[x_place + 1], '', all_types[x_place + 1] || '/') || all_types[x_place] AS dtype,
    op = 'aten::_scaled_mm' AS is_scaled,
    -- A further input is the type of the result, which the list of types does not show.
    if(is_scaled OR len(all_dims) > if(bias_place = 0, 2, 5), NULL, dtype) AS dest_dtype,
    bias_place > 0 AND (NOT is_scaled OR coalesce(len(all_dims[bias_place]), 0) > 0) AS bias,
    if(bias, all_types[bias_place], NULL) AS bias_dtype,
    if(is_scaled, _torch_scale(all_dims[4], m), 'none') AS scale_a,
    if(is_scaled, _torch_scale(all_dims[3], n), 'none') AS scale_b
FROM forms
WHERE len(x) IN (2, 3) AND len(w) = len(x) AND x[-1] = w[-2] AND x[-3] IS NOT DISTINCT FROM w[-3]
    AND list_count(x || w) = 2 * len(x) AND list_min(x || w) >= 0 AND list_max(x || w) < 2 ** 62 AND batch > 0;

CREATE OR REPLACE TEMP TABLE torch_launches AS
WITH gemm_operators AS MATERIALIZED (
    -- Millions of events have few names, so each name is tested once.
    SELECT event_name FROM torch_events WHERE NOT is_launch GROUP BY event_name
    HAVING count(line) > 0 OR _is_gemm_operator(min(event_name))
),
launches AS MATERIALIZED (
    SELECT event_name, dur, device, id
    FROM torch_events
    WHERE is_launch AND (
        id IN (SELECT id FROM torch_events SEMI JOIN gemm_operators USING (event_name) WHERE NOT is_launch)
        OR starts_with(event_name, 'Cijk_') OR _is_tensile_gemm(event_name)
    )
),
operators AS (
    SELECT id, event_name AS op, line, dims, strides, types
    FROM torch_events
    WHERE NOT is_launch AND id IN (SELECT id FROM launches)
    QUALIFY count(*) OVER (PARTITION BY id) = 1
)
SELECT
    l.event_name AS kernel, l.dur, l.device, o.id, o.op, o.line, s.* EXCLUDE (op, dims, strides, types, is_scaled)
FROM launches AS l
LEFT JOIN operators AS o ON o.id = l.id
LEFT JOIN torch_shapes AS s
    ON s.op = o.op AND s.dims = o.dims AND s.strides IS NOT DISTINCT FROM o.strides AND s.types IS NOT DISTINCT FROM o.types;

-- A Tensile kernel's name is surer than the strides, and only it shows reduced precision.
CREATE OR REPLACE TEMP TABLE torch_calls AS
WITH calls AS (
    SELECT
        * EXCLUDE (kernel, dur, device),
        sum(dur) AS time_us,
        max(kernel) FILTER (_is_tensile_gemm(kernel)) AS tensile_kernel
    FROM torch_launches
    WHERE m IS NOT NULL
    GROUP BY ALL
),
named AS (
    SELECT
        * EXCLUDE (tensile_kernel) REPLACE (
            CASE regexp_extract(tensile_kernel, 'Cijk_(A[a-zC]+)_', 1)
                WHEN 'Ailk' THEN 'N' WHEN 'Alik' THEN 'T' WHEN 'AlikC' THEN 'C' ELSE trans_a
            END AS trans_a,
            CASE regexp_extract(tensile_kernel, 'Cijk_A[a-zC]+_(B[a-zC]+)_', 1)
                WHEN 'Bljk' THEN 'N' WHEN 'Bjlk' THEN 'T' WHEN 'BjlkC' THEN 'C' ELSE trans_b
            END AS trans_b
        ),
        CASE
            WHEN dtype = 'f32' THEN CASE contains(tensile_kernel, '_MX_') WHEN true THEN 'xf32' WHEN false THEN 'f32' END
            WHEN op = 'aten::_scaled_mm' THEN 'f32'
            ELSE (SELECT d.wide_dtype FROM _default_dtypes AS d WHERE d.dtype = calls.dtype)
        END AS compute_dtype
    FROM calls
),
placed AS (
    SELECT
        *,
        min((line, id)) OVER (PARTITION BY
            op, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, compute_dtype, bias, bias_dtype, scale_a, scale_b
        ) AS first_call
    FROM named
)
SELECT * EXCLUDE (first_call), dense_rank() OVER (ORDER BY first_call) AS size_no FROM placed;

INSERT INTO raw_gemm_sizes BY NAME
SELECT
    $file_id AS file_id, * EXCLUDE (id, op, line, time_us),
    min(line) AS line, count(*) AS calls, round(sum(time_us), 3) AS time_us,
    true AS logged, false AS transposes_from_name, 'none' AS activation, false AS scale_c, false AS scale_d,
    false AS alpha_vector, false AS amax, 0 AS sparse, false AS grouped, true AS strided_batched, false AS gradient,
    false AS aux, false AS fp16_alt_impl, false AS fp16_alt_impl_round, false AS cu_efficiency, false AS stochastic_rounding,
    false AS swizzle_a, false AS swizzle_b
FROM torch_calls
GROUP BY ALL
ORDER BY size_no;

INSERT INTO raw_gpu_trace_kernels
SELECT $file_id, c.size_no, l.op, l.kernel, nullif(count(DISTINCT l.id), 0), count(*), round(sum(l.dur), 3)
FROM torch_launches AS l
LEFT JOIN torch_calls AS c ON c.id = l.id
GROUP BY c.size_no, l.op, l.kernel;

-- A launch may name a device that is not listed. Then the first one counts.
CREATE OR REPLACE TEMP TABLE torch_device AS
WITH busiest AS (
    SELECT device FROM torch_launches GROUP BY device ORDER BY sum(dur) DESC, device LIMIT 1
),
listed AS (
    FROM raw_gpu_trace_devices WHERE file_id = $file_id
    ORDER BY id IS DISTINCT FROM (SELECT device FROM busiest), device_no LIMIT 1
),
named AS (
    SELECT arg_max('gfx' || nullif(regexp_extract(kernel, '_ISA([0-9a-f]{3,4})(_|$)', 1), ''), (time_us, kernel)) AS arch
    FROM raw_gpu_trace_kernels
    WHERE file_id = $file_id
)
SELECT listed.id, listed.name, coalesce(named.arch, listed.arch) AS arch, listed.cu_count FROM named LEFT JOIN listed ON true;

DELETE FROM raw_gpu_trace_devices WHERE file_id = $file_id;
INSERT INTO raw_gpu_trace_devices SELECT $file_id, 1, id, name, arch, cu_count FROM torch_device;

SELECT
    NULL, 'warning',
    format(
        'GEMM launches without a shape are left out: {:,} with {:,.1f} us, {:.1f}% of the GEMM time. ',
        count(*) FILTER (m IS NULL), sum(dur) FILTER (m IS NULL), coalesce(100 * sum(dur) FILTER (m IS NULL) / nullif(sum(dur), 0), 0)
    ) || CASE
        WHEN bool_or(m IS NULL AND line IS NOT NULL) THEN 'Record with record_shapes=True'
        WHEN bool_or(m IS NULL AND op IS NOT NULL) THEN 'Some belong to ' || min(op) FILTER (m IS NULL) || ', which is not read'
        ELSE 'They were replayed from a graph, or began before the recording'
    END
FROM torch_launches
HAVING count(*) FILTER (m IS NULL) > 0;

SELECT min(line), 'warning', format('GEMM calls without a launch on the GPU are left out: {:,}', count(*))
FROM torch_events AS e
WHERE line IS NOT NULL AND NOT EXISTS (FROM torch_events AS l WHERE l.is_launch AND l.id = e.id)
HAVING count(*) > 0;

DROP TABLE torch_events;
DROP TABLE torch_shared_ids;
DROP TABLE torch_shapes;
DROP TABLE torch_launches;
DROP TABLE torch_calls;
DROP TABLE torch_device;
