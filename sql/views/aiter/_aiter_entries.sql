-- The rows as a look-up sees them. It takes the first of those that it cannot tell apart, which has `turn` 1.
CREATE VIEW _aiter_entries AS
WITH seen AS (
    SELECT
        file_id, collection, folder, family, padding, path, line, file_no, key, gfx, cu_num, tokens, tag, time_us,
        libtype, kernel_name,
        _aiter_cell(headings, cells, 'act_type') AS act_type,
        _aiter_shape(headings, cells) AS shape,
        list_transform(
            _aiter_options(lookup_columns, padding),
            lambda name: name || '=' || coalesce(cells[list_position(headings, name)], _aiter_default(name, cu_num))
        ) AS options
    FROM _aiter_rows
    WHERE place = 1 AND tag IS DISTINCT FROM 'flydsl_fallback'
)
SELECT
    file_id, collection, folder, family, padding, path, line, file_no, key, gfx, cu_num, tokens, tag, time_us, libtype,
    kernel_name, act_type, shape, options,
    row_number() OVER alike AS turn,
    first_value(path) OVER alike AS first_path,
    first_value(line) OVER alike AS first_line,
    first_value(act_type) OVER alike AS first_act_type
FROM seen
WINDOW alike AS (PARTITION BY collection, folder, family, gfx, cu_num, tokens, shape, options ORDER BY file_no, line);
