-- The requests that name an operator file, with their defaults filled in. The default template is the first row whose
-- inputs have the request's ranks, else the first whose first two inputs have, else the first row.
-- Rows after the last measured row are not chosen: an earlier run may have added them,
-- and a second run must add nothing.
CREATE VIEW _shape_requests AS
WITH requested AS (
    SELECT
        f.file_id, s.operator, r.request_no, r.extra, r.template_row, r.by_case,
        _shape_text(r.input_shapes) AS input_shapes, _shape_text(r.output_shapes) AS output_shapes,
        _slot_ranks(_shape_text(r.input_shapes)) AS ranks
    FROM shape_requests AS r
    JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
    JOIN raw_sheets AS s ON s.file_id = f.file_id
    WHERE s.operator IS NOT NULL
),
last_rows AS (
    SELECT file_id, coalesce(max(row_no) FILTER (latency_us IS NOT NULL), max(row_no)) AS last_row_no
    FROM raw_profile_rows
    WHERE file_id IN (SELECT file_id FROM raw_files SEMI JOIN shape_requests USING (collection, path))
    GROUP BY file_id
),
same_ranks AS MATERIALIZED (
    SELECT file_id, _slot_ranks(input_shapes) AS ranks, min(row_no) AS row_no
    FROM raw_profile_rows JOIN last_rows USING (file_id)
    WHERE row_no <= last_row_no AND (input_shapes <> '' OR input_dtypes <> '')
    GROUP BY file_id, ranks
),
same_start AS (
    SELECT file_id, split_part(ranks, ';', 1) AS first_rank, split_part(ranks, ';', 2) AS second_rank, min(row_no) AS row_no
    FROM same_ranks
    GROUP BY file_id, first_rank, second_rank
)
SELECT
    r.file_id,
    r.operator,
    r.request_no,
    r.input_shapes,
    r.output_shapes,
    coalesce(nullif(r.extra, ''), '{}') AS extra,
    _template_row(coalesce(r.template_row, a.row_no, b.row_no)) AS template_row,
    r.template_row IS NULL AND a.row_no IS NULL AS has_other_ranks,
    coalesce(r.by_case, false) AS by_case
FROM requested AS r
LEFT JOIN same_ranks AS a ON a.file_id = r.file_id AND a.ranks = r.ranks
LEFT JOIN same_start AS b
    ON b.file_id = r.file_id AND b.first_rank = split_part(r.ranks, ';', 1) AND b.second_rank = split_part(r.ranks, ';', 2);
