-- The measured rows of Ascend's MatMul files as GEMMs. X times W is row-major, so m is the result's last dimension.
-- `128,768;3072,768` with the result `128,3072` is m = 3072, n = 128, k = 768, TN. A square operand hides its transpose.
-- A W in a tiled format is not compared with the sizes. A row whose X or result is tiled, or does not fit, is left out.
-- DuckDB only: shapes are lists.
CREATE VIEW _profile_gemms AS
WITH operands AS (
    SELECT
        r.file_id, r.line, s.operator, r.latency_us,
        TRY_CAST(string_split(split_part(r.input_shapes, ';', 1), ',') AS BIGINT[]) AS x,
        TRY_CAST(string_split(split_part(r.input_shapes, ';', 2), ',') AS BIGINT[]) AS w,
        TRY_CAST(string_split(split_part(r.output_shapes, ';', 1), ',') AS BIGINT[]) AS result,
        contains(split_part(r.input_formats, ';', 2), 'FRACTAL') AS w_is_tiled,
        _dtype_name(split_part(r.input_dtypes, ';', 1)) AS x_dtype,
        _dtype_name(split_part(r.input_dtypes, ';', 2)) AS w_dtype,
        _dtype_name(split_part(r.output_dtypes, ';', 1)) AS dest_dtype
    FROM raw_profile_rows AS r
    JOIN raw_sheets AS s ON s.file_id = r.file_id
    WHERE regexp_full_match(s.operator, '(Quant)?(Batch)?Mat[Mm]ul(V\d|Common)?') AND r.latency_us IS NOT NULL
        AND NOT contains(split_part(r.input_formats, ';', 1) || r.output_formats, 'FRACTAL')
),
sized AS (
    SELECT
        file_id, line, operator, latency_us, x, w, w_is_tiled, x_dtype, w_dtype, dest_dtype,
        result[-1] AS m,
        result[-2] AS n,
        TRY_CAST(coalesce(list_product(result[:-3]), 1) AS BIGINT) AS batch,
        CASE result[-2] WHEN x[-2] THEN x[-1] WHEN x[-1] THEN x[-2] END AS k
    FROM operands
    WHERE list_min(x || result) > 0 AND list_count(x || result) = len(x) + len(result)
)
SELECT
    file_id, line, operator, m, n, batch, k,
    CASE WHEN w_is_tiled OR m = k THEN NULL WHEN w[-1] = m THEN 'N' ELSE 'T' END AS trans_a,
    CASE WHEN n = k THEN NULL WHEN x[-1] = k THEN 'N' ELSE 'T' END AS trans_b,
    CASE WHEN w_dtype = x_dtype THEN x_dtype ELSE w_dtype || '/' || x_dtype END AS dtype,
    dest_dtype,
    latency_us AS time_us
FROM sized
WHERE k IS NOT NULL AND (w_is_tiled OR (w[-2] = k AND w[-1] = m) OR (w[-2] = m AND w[-1] = k));
