-- The rows of the tuned tables with their keys. `place` 1 is the row that stays when several have one key: the fastest,
-- or the first if they tie or none is measured. `match_key` pairs the rows of two collections.
CREATE VIEW _aiter_rows AS
WITH tables_with_positions AS MATERIALIZED (
    SELECT
        file_id, collection, path, folder, family, layout, padding, dtype, file_no, headings, key_columns, lookup_columns,
        list_transform(key_columns, lambda name: list_position(headings, name)) AS key_positions
    FROM _aiter_tables
),
parsed AS (
    SELECT
        t.file_id, t.collection, t.path, t.folder, t.family, t.layout, t.padding, t.file_no, t.headings, t.key_columns,
        t.key_positions, t.lookup_columns, r.row_no, r.line, r.cells, r.cell_count, r.dest_dtype,
        TRY_CAST(_aiter_cell(t.headings, r.cells, 'cu_num') AS BIGINT) AS cu_num,
        coalesce(_aiter_cell(t.headings, r.cells, 'gfx'), nullif(_aiter_default('gfx', cu_num), '')) AS gfx,
        TRY_CAST(coalesce(_aiter_cell(t.headings, r.cells, 'M'), _aiter_cell(t.headings, r.cells, 'token')) AS BIGINT)
            AS tokens,
        _aiter_is_cut_off(t.headings, r.cell_count) AS is_cut_off,
        _aiter_time(t.headings, r.cells, r.cell_count) AS time_us,
        coalesce(r.dtype, CASE WHEN t.dtype = 'fp8' AND starts_with(gfx, 'gfx94') THEN 'fp8_fnuz' ELSE t.dtype END)
            AS input_dtype,
        _aiter_cell(t.headings, r.cells, '_tag') AS tag,
        _aiter_cell(t.headings, r.cells, 'libtype') AS libtype,
        coalesce(_aiter_cell(t.headings, r.cells, 'kernelId'), _aiter_cell(t.headings, r.cells, 'solidx')) AS kernel_id,
        coalesce(_aiter_cell(t.headings, r.cells, 'splitK'), _aiter_cell(t.headings, r.cells, 'ksplit')) AS split_k,
        _aiter_kernel(t.headings, r.cells) AS kernel_name
    FROM raw_aiter_rows AS r
    JOIN tables_with_positions AS t ON t.file_id = r.file_id
),
keyed AS (
    SELECT
        file_id, collection, path, folder, family, layout, padding, file_no, headings, key_columns, lookup_columns, row_no,
        line, cells, cell_count, dest_dtype, cu_num, gfx, tokens, time_us, input_dtype, tag, libtype, kernel_id, split_k,
        kernel_name, is_cut_off,
        _aiter_key(key_columns, key_positions, cells, cu_num) AS key
    FROM parsed
)
SELECT
    file_id, collection, path, folder, family, layout, padding, file_no, headings, key_columns, lookup_columns, row_no,
    line, cells, cell_count, dest_dtype, cu_num, gfx, tokens, time_us, input_dtype, tag, libtype, kernel_id, split_k,
    kernel_name, is_cut_off, key,
    CASE WHEN ends_with(key, ' _tag=0') THEN key[:-8] ELSE key END AS match_key,
    row_number() OVER (PARTITION BY collection, folder, family, key ORDER BY time_us NULLS LAST, file_no, line) AS place
FROM keyed;
