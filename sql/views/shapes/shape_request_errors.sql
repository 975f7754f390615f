-- The shape requests that cannot be applied. An export does not write their file, and keeps them.
-- Grain: one row per request that has an error.
CREATE VIEW shape_request_errors AS
WITH operator_files AS (
    SELECT f.file_id, f.collection, f.path, bool_or(c.column_key = 'outputshapes') AS has_outputs
    FROM raw_files AS f
    JOIN raw_sheets AS s ON s.file_id = f.file_id
    JOIN _sheet_columns AS c ON c.file_id = f.file_id
    WHERE s.operator IS NOT NULL
    GROUP BY f.file_id, f.collection, f.path
),
row_counts AS (
    SELECT file_id, count(*) AS row_count
    FROM raw_profile_rows
    GROUP BY file_id
),
checked AS (
    SELECT
        r.collection, r.path, r.request_no,
        CASE
            WHEN f.file_id IS NULL THEN 'file'
            WHEN NOT f.has_outputs OR n.row_count IS NULL OR _template_row(r.template_row) NOT BETWEEN 1 AND n.row_count
                OR shapeless.row_no IS NOT NULL THEN 'template'
            ELSE 'request'
        END AS subject,
        CASE
            WHEN f.file_id IS NULL THEN 'no such operator file; correct the path'
            WHEN NOT f.has_outputs THEN 'the file has no column Output Shapes; add it'
            WHEN n.row_count IS NULL THEN 'the file has no data row to serve as the template; add one'
            WHEN shapeless.row_no IS NOT NULL
                THEN concat('row ', shapeless.row_no, ' has no shapes or types to serve as the template; pick another')
            WHEN subject = 'template'
                THEN concat('there is no row ', r.template_row, ' to serve as the template; pick 1 to ', n.row_count)
            WHEN r.extra <> '' AND NOT _is_json_object(r.extra)
                THEN 'extra is not a JSON object; write one such as {"EP Size": 8}'
            WHEN r.extra <> '' AND list_has_any(
                list_transform(json_keys(TRY_CAST(r.extra AS JSON)), lambda heading: _column_key(heading)),
                ['', 'inputshapes', 'outputshapes']
            ) THEN 'extra has an empty heading, or the heading of a shape column; remove it'
            WHEN trim(r.input_shapes) = '' AND trim(r.output_shapes) = ''
                THEN 'no shapes are given; fill them in, with () for a scalar'
            -- Most requests are plain digits, and need no closer look.
            WHEN NOT regexp_full_match(r.input_shapes || ';' || r.output_shapes, '\d{0,18}(?:[,;]\d{0,18})*')
                THEN _shape_fault(_shape_text(r.input_shapes) || ';' || _shape_text(r.output_shapes))
                    || '; write shapes such as 8,64;32,64'
        END AS message
    FROM shape_requests AS r
    LEFT JOIN operator_files AS f ON f.collection = r.collection AND f.path = r.path
    LEFT JOIN row_counts AS n ON n.file_id = f.file_id
    -- A row of units or totals.
    LEFT JOIN raw_profile_rows AS shapeless
        ON shapeless.file_id = f.file_id AND shapeless.row_no = _template_row(r.template_row)
        AND concat(shapeless.input_shapes, shapeless.input_dtypes, shapeless.output_shapes, shapeless.output_dtypes) = ''
),
faults AS (
    SELECT collection, path, request_no, subject, message, 1 AS check_no FROM checked WHERE message IS NOT NULL
    UNION ALL
    SELECT f.collection, f.path, i.request_no, 'request' AS subject, i.message, 2 AS check_no
    FROM _impossible_shapes AS i
    JOIN raw_files AS f ON f.file_id = i.file_id
)
SELECT
    collection,  -- The collection that the request names.
    path,  -- The file that the request names.
    request_no,  -- The request's number in `shape_requests`.
    subject,  -- What is wrong: `file` (it does not exist), `template` or `request`.
    message  -- What is wrong, and what to do.
FROM faults
QUALIFY check_no = min(check_no) OVER (PARTITION BY collection, path, request_no);
