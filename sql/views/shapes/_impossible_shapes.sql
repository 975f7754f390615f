-- The requests whose shapes can be read, but would give a row that no kernel can run.
CREATE VIEW _impossible_shapes AS
WITH matmuls AS (
    SELECT
        file_id, request_no, input_shapes, output_shapes,
        TRY_CAST(string_split(replace(input_shapes, ';', ','), ',')[:4] AS BIGINT[]) AS d,
        TRY_CAST(split_part(output_shapes, ',', 1) AS BIGINT) AS m,
        TRY_CAST(split_part(split_part(output_shapes, ';', 1), ',', 2) AS BIGINT) AS n
    FROM _shape_requests
    WHERE _operator_family(operator) = 'MatMulV2'
        AND regexp_matches(input_shapes, '^\d{1,18},\d{1,18};\d{1,18},\d{1,18}(?:;|$)')
        AND regexp_matches(output_shapes, '^\d{1,18},\d{1,18}(?:;|$)')
)
SELECT
    file_id, request_no,
    concat(
        'the inputs ', input_shapes, ' cannot be multiplied to give ', output_shapes,
        '; write M,K;K,N with the output M,N (either input may be transposed)'
    ) AS message
FROM matmuls
WHERE NOT (
    d[1] = m AND (d[3] = n AND d[4] = d[2] OR d[4] = n AND d[3] = d[2])
    OR d[2] = m AND (d[3] = n AND d[4] = d[1] OR d[4] = n AND d[3] = d[1])
)
UNION ALL
-- A tiled format needs at least four dimensions.
SELECT
    r.file_id, r.request_no,
    concat(
        'no measured row has the ranks of ', r.input_shapes, ', and the formats ', t.input_formats,
        ' do not fit them; give Input Formats, or choose a template row'
    ) AS message
FROM _shape_requests AS r
JOIN raw_profile_rows AS t ON t.file_id = r.file_id AND t.row_no = r.template_row
WHERE r.has_other_ranks AND contains(t.input_formats, 'FRACTAL')
    AND NOT regexp_matches(lower(r.extra), '"input[ _]?formats"\s*:\s*"\s*[^\s"]')
    AND list_bool_or(list_transform(string_split(t.input_formats, ';'), lambda layout, slot:
        starts_with(layout, 'FRACTAL') AND regexp_full_match(split_part(r.input_shapes, ';', slot), '\d+(,\d+){0,2}')
        AND len(string_split(split_part(t.input_shapes, ';', slot), ',')) >= 4
    ));
