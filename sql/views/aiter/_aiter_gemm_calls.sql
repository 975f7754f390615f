-- The GEMMs of any workload as calls of AITER. Its M is Tensile's n. A known input type narrows the families.
CREATE VIEW _aiter_gemm_calls AS
WITH with_families AS (
    SELECT
        line, m, n, batch, k, bias, dtype, dest_dtype, time_us,
        unnest(CASE
            WHEN dtype IS NULL THEN [NULL]
            WHEN batch > 1 AND dtype IN ('bf16', 'f16') THEN ['bf16_tuned_batched_gemm']
            WHEN batch > 1 AND dtype = 'i8' THEN ['a8w8_tuned_batched_gemm']
            WHEN batch > 1 THEN ['batched_gemm_a8w8_blockscale_mxscale_tuned']
            WHEN dtype = 'fp4' THEN ['a4w4_blockscale_tuned_gemm']
            WHEN dtype = 'i8' THEN ['a8w8_tuned_gemm', 'a8w8_bpreshuffle_tuned_gemm']
            WHEN dtype IN ('fp8', 'fp8_fnuz') THEN [
                'a8w8_tuned_gemm', 'a8w8_bpreshuffle_tuned_gemm', 'a8w8_blockscale_tuned_gemm',
                'a8w8_blockscale_bpreshuffle_tuned_gemm'
            ]
            ELSE ['bf16_tuned_gemm']
        END) AS family
    FROM gemm_sizes
),
stated AS (
    SELECT
        min(c.line) AS line, c.family, sum(c.time_us) AS traced_us,
        list_filter([
            ['B', CAST(nullif(c.batch, 1) AS VARCHAR)], ['M', CAST(c.n AS VARCHAR)], ['N', CAST(c.m AS VARCHAR)],
            ['K', CAST(c.k AS VARCHAR)],
            ['q_dtype_w', CASE WHEN c.family IN ('a8w8_tuned_gemm', 'a8w8_bpreshuffle_tuned_gemm') THEN i.name END],
            ['dtype', CASE WHEN c.family = 'bf16_tuned_gemm' THEN coalesce(i.name, c.dtype) END],
            ['outdtype', CASE WHEN c.family = 'bf16_tuned_gemm' THEN coalesce(o.name, i.name) END],
            ['bias', CASE WHEN c.family = 'bf16_tuned_gemm' THEN CASE WHEN c.bias THEN 'True' WHEN NOT c.bias THEN 'False' END END],
            ['scaleAB', CASE WHEN c.family = 'bf16_tuned_gemm' THEN 'False' END],
            ['bpreshuffle', CASE WHEN c.family = 'bf16_tuned_gemm' THEN 'False' END]
        ], lambda pair: pair[2] IS NOT NULL) AS pairs
    FROM with_families AS c
    LEFT JOIN _aiter_torch_types AS i ON i.dtype = c.dtype
    LEFT JOIN _aiter_torch_types AS o ON o.dtype = c.dest_dtype
    GROUP BY ALL
)
SELECT
    row_number() OVER (ORDER BY line, family, pairs) AS call_no, line, family, traced_us,
    list_transform(pairs, lambda pair: pair[1]) AS headings, list_transform(pairs, lambda pair: pair[2]) AS cells
FROM stated;
