-- The rows of `aiter_history`. Building keys is the slow step, so a question about one key can name some of its cells
-- as `wanted_cells`: rows without them are left out first.
CREATE MACRO _aiter_history(wanted_cells) AS TABLE
WITH headers AS MATERIALIZED (
    SELECT
        blob_id, headings, ['gfx', 'cu_num'] || key_columns || ['_tag'] AS names,
        list_transform(names, lambda name: list_position(headings, name)) AS positions
    FROM raw_history_aiter_files
),
parsed AS (
    SELECT
        r.blob_id, r.line,
        TRY_CAST(_aiter_cell(h.headings, r.cells, 'cu_num') AS BIGINT) AS cu_num,
        regexp_replace(_aiter_key(h.names, h.positions, r.cells, cu_num), ' _tag=0$', '') AS key,
        _aiter_time(h.headings, r.cells, r.cell_count) AS time_us,
        _aiter_kernel(h.headings, r.cells) AS kernel_name,
        _aiter_settings(h.headings, r.cells, h.names) AS settings
    FROM raw_history_aiter_rows AS r
    JOIN headers AS h ON h.blob_id = r.blob_id
    WHERE list_has_all(r.cells, wanted_cells)
),
best AS MATERIALIZED (
    SELECT blob_id, line, key, time_us, kernel_name, settings
    FROM parsed
    QUALIFY row_number() OVER (PARTITION BY blob_id, key ORDER BY time_us NULLS LAST, line) = 1
),
olds AS (
    SELECT c.repository, c.commit, c.path, t.key, t.line, t.time_us, t.kernel_name, t.settings
    FROM _history_steps AS c JOIN best AS t ON t.blob_id = c.old_id
),
news AS (
    SELECT c.repository, c.commit, c.path, t.key, t.line, t.time_us, t.kernel_name, t.settings
    FROM _history_steps AS c JOIN best AS t ON t.blob_id = c.new_id
),
judged AS (
    SELECT
        repository, commit, path, key, b.line,
        CASE
            WHEN a.line IS NULL THEN 'added'
            WHEN b.line IS NULL THEN 'removed'
            WHEN a.settings <> b.settings THEN 'retuned'
            WHEN a.time_us IS DISTINCT FROM b.time_us THEN 'rescored'
        END AS change,
        CASE WHEN b.line IS NULL THEN a.kernel_name ELSE b.kernel_name END AS kernel_name,
        CASE WHEN b.line IS NULL THEN a.time_us ELSE b.time_us END AS time_us,
        a.kernel_name AS old_kernel_name, a.time_us AS old_time_us
    FROM olds AS a
    FULL JOIN news AS b USING (repository, commit, path, key)
)
SELECT
    c.repository, c.commit, c.commit_no, c.date, c.author, c.subject, c.path, c.old_path, j.line, j.key, j.change,
    j.kernel_name, j.time_us, j.old_kernel_name, j.old_time_us
FROM judged AS j
JOIN _history_steps AS c USING (repository, commit, path)
WHERE j.change IS NOT NULL;
