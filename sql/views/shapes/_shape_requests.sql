-- The requests that name an operator file, with their defaults filled in.
CREATE VIEW _shape_requests AS
SELECT
    f.file_id,
    s.operator,
    r.request_no,
    _shape_text(r.input_shapes) AS input_shapes,
    _shape_text(r.output_shapes) AS output_shapes,
    coalesce(nullif(r.extra, ''), '{}') AS extra,
    _template_row(r.template_row) AS template_row,
    coalesce(r.by_case, false) AS by_case
FROM shape_requests AS r
JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
JOIN raw_sheets AS s ON s.file_id = f.file_id
WHERE s.operator IS NOT NULL;
