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
        TRY_CAST(_aiter_cell(t.headings, r.cells, 'us') AS DOUBLE) AS written_us,
        r.cell_count < len(t.headings) - CAST(t.headings[-1] = '_tag' AS INTEGER) AS is_cut_off,
        -- A time at the very end of a row that is cut off may have lost digits.
        CASE
            WHEN written_us > 0 AND isfinite(written_us) AND NOT (is_cut_off AND t.headings[r.cell_count] = 'us')
                THEN written_us
        END AS time_us,
        coalesce(r.dtype, CASE WHEN t.dtype = 'fp8' AND starts_with(gfx, 'gfx94') THEN 'fp8_fnuz' ELSE t.dtype END)
            AS input_dtype,
        _aiter_cell(t.headings, r.cells, '_tag') AS tag,
        _aiter_cell(t.headings, r.cells, 'libtype') AS libtype,
        coalesce(_aiter_cell(t.headings, r.cells, 'kernelId'), _aiter_cell(t.headings, r.cells, 'solidx')) AS kernel_id,
        coalesce(_aiter_cell(t.headings, r.cells, 'splitK'), _aiter_cell(t.headings, r.cells, 'ksplit')) AS split_k,
        nullif(concat_ws(
            ' + ', _aiter_cell(t.headings, r.cells, 'kernelName'), _aiter_cell(t.headings, r.cells, 'kernelName1'),
            _aiter_cell(t.headings, r.cells, 'kernelName2')
        ), '') AS kernel_name
    FROM raw_aiter_rows AS r
    JOIN tables_with_positions AS t ON t.file_id = r.file_id
),
keyed AS (
    SELECT
        file_id, collection, path, folder, family, layout, padding, file_no, headings, key_columns, lookup_columns, row_no,
        line, cells, cell_count, dest_dtype, cu_num, gfx, tokens, time_us, input_dtype, tag, libtype, kernel_id, split_k,
        kernel_name, is_cut_off,
        -- An empty cell and the 0 of an absent column are left out, so that a new column changes no key.
        array_to_string(list_filter(
            list_transform(
                key_columns,
                lambda name, i: name || '=' || coalesce(cells[key_positions[i]], _aiter_default(name, cu_num))
            ),
            lambda pair: NOT ends_with(pair, '=')
                AND (NOT ends_with(pair, '=0') OR pair IN ('use_g1u1=0', 'doweight_stage1=0', '_tag=0'))
        ), ' ') AS key
    FROM parsed
)
SELECT
    file_id, collection, path, folder, family, layout, padding, file_no, headings, key_columns, lookup_columns, row_no,
    line, cells, cell_count, dest_dtype, cu_num, gfx, tokens, time_us, input_dtype, tag, libtype, kernel_id, split_k,
    kernel_name, is_cut_off, key,
    CASE WHEN ends_with(key, ' _tag=0') THEN key[:-8] ELSE key END AS match_key,
    row_number() OVER (PARTITION BY collection, folder, family, key ORDER BY time_us NULLS LAST, file_no, line) AS place
FROM keyed;
