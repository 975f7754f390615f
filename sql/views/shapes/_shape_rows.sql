-- The requested rows that repeat neither a row of their file nor an earlier request.
-- They are added in the order of `shape_order, request_no, variant_no, output_shapes`.
CREATE VIEW _shape_rows AS
WITH variants AS MATERIALIZED (
    SELECT
        variant_no, file_id, template_row, extra, by_case, supplied, input_slots, output_slots,
        input_dtypes, input_formats, output_dtypes, ep_size, case_columns
    FROM _shape_variants
    WHERE output_column IS NOT NULL
),
-- Merging equal requests first also spreads the keying over every core.
first_requests AS (
    SELECT file_id, operator, template_row, extra, input_shapes, output_shapes, min(request_no) AS request_no
    FROM _shape_requests
    GROUP BY file_id, operator, template_row, extra, input_shapes, output_shapes
),
offers AS (
    SELECT
        r.file_id, r.operator, r.request_no, v.variant_no, v.by_case, v.supplied,
        _written_shapes(r.input_shapes, v.input_slots) AS input_shapes,
        _written_shapes(r.output_shapes, v.output_slots) AS output_shapes,
        r.input_shapes || repeat(';', v.input_slots - 1) AS input_cell,
        v.input_dtypes, v.input_formats, v.output_dtypes, v.ep_size, v.case_columns
    FROM first_requests AS r
    JOIN variants AS v ON v.file_id = r.file_id AND v.template_row = r.template_row AND v.extra = r.extra
),
offer_keys AS (
    SELECT
        file_id, request_no, variant_no, input_shapes, output_shapes,
        _offer_key(by_case, case_key, signature, case_columns, supplied) AS offer_key
    FROM _keyed('offers')
),
old_keys AS (
    SELECT r.file_id, _offer_key(v.by_case, r.case_key, r.signature, r.case_columns, v.supplied) AS offer_key
    FROM raw_profile_rows AS r
    JOIN (SELECT DISTINCT file_id, by_case, supplied FROM variants) AS v ON v.file_id = r.file_id
),
survivors AS (
    SELECT
        o.file_id,
        min({
            'request_no': o.request_no, 'variant_no': o.variant_no,
            'input_shapes': o.input_shapes, 'output_shapes': o.output_shapes
        }) AS earliest
    FROM offer_keys AS o
    ANTI JOIN old_keys AS r ON r.file_id = o.file_id AND r.offer_key = o.offer_key
    WHERE o.input_shapes IS NOT NULL AND o.output_shapes IS NOT NULL
    GROUP BY o.file_id, o.offer_key
)
SELECT
    file_id,
    earliest.request_no AS request_no,
    earliest.variant_no AS variant_no,
    earliest.input_shapes AS input_shapes,
    earliest.output_shapes AS output_shapes,
    -- The dimensions as numbers. A very low number ends each slot, so that a prefix comes before a longer slot.
    -- One flat list sorts much faster than a list of lists.
    CAST(string_split(replace(
        '0,' || replace(earliest.input_shapes, ';', ',-1000000000000000000,') || ',-1000000000000000000', ',,', ','
    ), ',') AS BIGINT[]) AS shape_order
FROM survivors;
