-- What a requested row has besides its shapes, worked out once for all requests with equal template and `extra`.
-- `new_headings` are the columns that the file's requests add. `cells` are the given values, else 0 for a
-- measurement, else the template's. `supplied` lists the case columns that any request of the file gives.
CREATE VIEW _shape_variants AS
WITH distinct_requests AS (
    SELECT
        file_id, operator, template_row, extra,
        min(request_no) AS request_no,
        bool_or(by_case) AS by_case,
        CASE WHEN _is_json_object(extra) THEN json_keys(extra) END AS given_headings,
        CASE
            WHEN _is_json_object(extra) THEN list_transform(json_extract_string(extra, '$.*'), lambda c: _trimmed(c))
        END AS given_cells
    FROM _shape_requests
    GROUP BY file_id, operator, template_row, extra
),
given AS (
    SELECT
        file_id, request_no,
        unnest(given_headings) AS heading,
        unnest(given_cells) AS cell,
        generate_subscripts(given_headings, 1) AS place
    FROM distinct_requests
),
given_columns AS (
    SELECT file_id, _column_key(heading) AS column_key, min((request_no, place, trim(heading))) AS first_given
    FROM given
    GROUP BY file_id, column_key
    HAVING bool_or(cell <> '')
),
all_columns AS (
    SELECT
        coalesce(c.file_id, g.file_id) AS file_id,
        coalesce(c.heading, struct_extract(g.first_given, 3)) AS heading,
        coalesce(c.column_key, g.column_key) AS column_key,
        coalesce(c.role, _column_role(struct_extract(g.first_given, 3))) AS role,
        g.file_id IS NOT NULL AS is_given,
        c.file_id IS NULL AS is_new,
        row_number() OVER (
            PARTITION BY coalesce(c.file_id, g.file_id) ORDER BY c.column_no NULLS LAST, g.first_given
        ) AS column_no
    FROM _sheet_columns AS c
    FULL JOIN given_columns AS g ON g.file_id = c.file_id AND g.column_key = c.column_key
),
layouts AS (
    SELECT
        file_id,
        list(heading ORDER BY column_no) AS headings,
        list(heading ORDER BY column_no) FILTER (is_new) AS new_headings,
        list(column_key ORDER BY column_no) AS column_keys,
        list(role ORDER BY column_no) AS roles,
        list({'column_no': column_no, 'heading': heading} ORDER BY heading) FILTER (role = 'case') AS case_headings,
        list(heading ORDER BY heading) FILTER (role = 'case' AND is_given) AS supplied
    FROM all_columns
    GROUP BY file_id
),
templated AS (
    SELECT
        v.file_id, v.operator, v.template_row, v.extra, v.by_case,
        l.headings, l.new_headings, l.column_keys, l.roles, l.case_headings, l.supplied,
        t.cells AS template,
        list_transform(v.given_headings, lambda heading: _column_key(heading)) AS given_keys,
        v.given_cells
    FROM distinct_requests AS v
    JOIN layouts AS l ON l.file_id = v.file_id
    JOIN raw_sheet_rows AS t ON t.file_id = v.file_id AND t.row_no = v.template_row
    WHERE v.given_headings IS NOT NULL
),
filled AS (
    SELECT
        file_id, operator, template_row, extra, by_case, new_headings, column_keys, case_headings, supplied,
        list_transform(column_keys, lambda column_key, column_no: coalesce(
            nullif(given_cells[list_position(given_keys, column_key)], ''),
            CASE WHEN roles[column_no] = 'measurement' THEN '0' ELSE _cell(template, column_no) END
        )) AS cells,
        list_filter(headings, lambda heading, column_no: roles[column_no] = 'case'
            AND coalesce(given_cells[list_position(given_keys, column_keys[column_no])], '') = ''
            AND _cell(template, column_no) <> ''
        ) AS inherited,
        list_position(column_keys, 'inputshapes') AS input_column,
        list_position(column_keys, 'outputshapes') AS output_column,
        _cell(template, input_column) AS template_inputs,
        _cell(template, output_column) AS template_outputs
    FROM templated
)
SELECT
    row_number() OVER (ORDER BY file_id, template_row, extra) AS variant_no,
    file_id, operator, template_row, extra, new_headings, cells, inherited, supplied, input_column, output_column,
    bool_or(by_case) OVER (PARTITION BY file_id) AS by_case,
    _slot_count(template_inputs) AS input_slots,
    _slot_count(template_outputs) AS output_slots,
    contains(template_inputs || template_outputs, '"') AS inner_quotes,
    _slot_text(_cell(cells, list_position(column_keys, 'inputdatatypes'))) AS input_dtypes,
    _slot_text(_cell(cells, list_position(column_keys, 'inputformats'))) AS input_formats,
    _slot_text(_cell(cells, list_position(column_keys, 'outputdatatypes'))) AS output_dtypes,
    _cell(cells, list_position(column_keys, 'epsize')) AS ep_size,
    _case_json(cells, case_headings) AS case_columns
FROM filled;
