-- A table's rows with their `signature` and `case_key`. The table has `operator`, `input_cell` as written, the shapes
-- as `_shape_text`, the types and input formats as `_slot_text`, `ep_size` and `case_columns`.
--
-- A MatMul `64,8;64,32` with output `8,32` has M = 8, N = 32 and K = 64, and is keyed as `8,64;32,64`, whichever
-- way its operands are transposed.
CREATE MACRO _keyed(relation) AS TABLE
WITH ruled AS (
    SELECT
        *,
        CASE
            WHEN operator IN ('MatMulV2', 'MatMulV3', 'MatMulCommon')
                AND regexp_matches(input_shapes, '^[-+]?\d{1,18},[-+]?\d{1,18};[-+]?\d{1,18},[-+]?\d{1,18}(?:;|$)')
                AND regexp_matches(output_shapes, '^[-+]?\d{1,18},[-+]?\d{1,18}(?:;|$)') THEN 'matmul'
            WHEN operator = 'Index' AND _is_dims(split_part(output_shapes, ';', 1))
                AND regexp_matches(input_cell, '[^\s"]') THEN 'index'
            WHEN operator IN ('Slice', 'SliceAiCore', 'Transpose', 'TransposeAiCore') THEN 'first'
        END AS key_rule
    FROM query_table(relation)
),
-- Index counts its data and how many rows it picks; Slice and Transpose count their data alone.
narrowed AS (
    SELECT
        *,
        CASE key_rule
            WHEN 'index' THEN split_part(input_shapes, ';', 1) || ';'
                || TRY_CAST(split_part(split_part(output_shapes, ';', 1), ',', 1) AS BIGINT)
            WHEN 'first' THEN split_part(input_shapes, ';', 1)
            ELSE input_shapes
        END AS key_shapes,
        CASE key_rule
            WHEN 'index' THEN split_part(input_dtypes, ';', 1) || ';' || split_part(input_dtypes, ';', -1)
            WHEN 'first' THEN split_part(input_dtypes, ';', 1)
            ELSE input_dtypes
        END AS key_dtypes,
        CASE key_rule
            WHEN 'index' THEN split_part(input_formats, ';', 1) || ';' || split_part(input_formats, ';', -1)
            WHEN 'first' THEN CASE WHEN input_formats = '' THEN '' ELSE 'ND' END
            ELSE input_formats
        END AS key_formats,
        CASE WHEN key_rule = 'matmul' THEN string_split(replace(input_shapes, ';', ','), ',') END AS operand_dims,
        CASE WHEN key_rule = 'matmul' THEN string_split(replace(output_shapes, ';', ','), ',') END AS result_dims
    FROM ruled
),
sized AS (
    SELECT
        *,
        CAST(operand_dims[1] AS BIGINT) AS a1,
        CAST(operand_dims[2] AS BIGINT) AS a2,
        CAST(operand_dims[3] AS BIGINT) AS b1,
        CAST(operand_dims[4] AS BIGINT) AS b2,
        CAST(result_dims[1] AS BIGINT) AS m,
        CAST(result_dims[2] AS BIGINT) AS n,
        -- How many leading slots certainly have a shape. Where that is all of them, no type is emptied.
        CASE WHEN contains(';' || key_shapes || ';', ';;') THEN 0 ELSE _slot_count(key_shapes) END AS full_inputs,
        CASE WHEN contains(';' || output_shapes || ';', ';;') THEN 0 ELSE _slot_count(output_shapes) END AS full_outputs
    FROM narrowed
),
with_k AS (
    SELECT
        *,
        _where_shaped(key_dtypes, key_shapes, full_inputs) AS shaped_dtypes,
        _where_shaped(key_formats, key_shapes, full_inputs) AS shaped_formats,
        CASE WHEN a1 = b1 OR a1 = b2 THEN a1 END AS common1,
        CASE WHEN (a2 = b1 OR a2 = b2) AND a2 <> a1 THEN a2 END AS common2,
        -- K is the dimension that both operands have.
        CASE
            WHEN a1 = m AND (b1 = n AND b2 = a2 OR b1 = a2 AND b2 = n) THEN a2
            WHEN common1 <> m AND common1 <> n AND coalesce(common2 = m OR common2 = n, true) THEN common1
            WHEN common2 <> m AND common2 <> n AND coalesce(common1 = m OR common1 = n, true) THEN common2
            WHEN common1 IS NULL OR common2 IS NULL THEN coalesce(common1, common2)
        END AS k
    FROM sized
),
with_keys AS (
    SELECT
        *,
        (a1 = m AND a2 = k OR a1 = k AND a2 = m) AND (b1 = n AND b2 = k OR b1 = k AND b2 = n) AS operands_agree,
        CASE WHEN operands_agree IS NOT TRUE THEN concat(
            'general|', _without_empty_tail(key_shapes), '|', shaped_dtypes, '|', shaped_formats, '|',
            _without_empty_tail(output_shapes), '|', _where_shaped(output_dtypes, output_shapes, full_outputs),
            CASE WHEN operator = 'DispatchFFNCombine' THEN '|' || _trimmed(ep_size) END
        ) END AS general_key,
        CASE WHEN k IS NOT NULL THEN concat(
            'matmul|', m, ',', k, ';', n, ',', k, '|',
            CASE
                WHEN full_inputs = 2 THEN shaped_dtypes || '|' || shaped_formats
                ELSE _where_shaped(input_dtypes, '1;1', 2) || '|' || _where_shaped(input_formats, '1;1', 2)
            END,
            '|', m, ',', n
        ) END AS matmul_key
    FROM with_k
)
SELECT
    *,
    coalesce(matmul_key, general_key) AS signature,
    concat(
        CASE WHEN operands_agree THEN matmul_key ELSE general_key END,
        -- A MatMul's further inputs, such as a bias.
        CASE WHEN operands_agree AND full_inputs <> 2 AND _slot_count(rtrim(input_shapes, ';')) > 2 THEN
            '|' || regexp_replace(rtrim(input_shapes, ';'), '^[^;]*;[^;]*;', '')
            || '|' || shaped_dtypes || '|' || shaped_formats
        END,
        '|', _without_empty_tail(output_dtypes), '|', case_columns
    ) AS case_key
FROM with_keys;
