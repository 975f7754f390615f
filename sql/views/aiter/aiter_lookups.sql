-- The row that AITER finds for each call: `FROM aiter_lookups('logs', 'configs', 'gfx950', 256)`.
-- The calls are the misses of logs and the rows of untuned tables. A call that names no device gets `arch` and
-- `cu_count`; where those are NULL, it is looked up on each device of the tables. A call that names no family is looked
-- up in each family that has its columns. Other key columns that a call does not state are not compared.
-- Grain: one row per call, family, device and row found; or one for a miss.
CREATE MACRO aiter_lookups(call_collection, table_collection, arch, cu_count) AS TABLE
WITH entries AS MATERIALIZED (
    FROM _aiter_entries WHERE collection = table_collection AND turn = 1
),
tables_present AS MATERIALIZED (
    SELECT DISTINCT folder, family, named_family, padding, lookup_columns
    FROM _aiter_tables
    WHERE collection = table_collection AND NOT is_outside
),
stated AS MATERIALIZED (
    SELECT
        *,
        coalesce(_aiter_cell(headings, cells, 'gfx'), CAST(arch AS VARCHAR)) AS wanted_gfx,
        coalesce(CAST(_aiter_cell(headings, cells, 'cu_num') AS BIGINT), CAST(cu_count AS BIGINT)) AS wanted_cu_num,
        CAST(coalesce(_aiter_cell(headings, cells, 'M'), _aiter_cell(headings, cells, 'token')) AS BIGINT) AS tokens,
        _aiter_shape(headings, cells) AS shape,
        list_intersect(headings, (SELECT flatten(list(string_split(key_text, ' '))) FROM _aiter_families)) AS stated_columns
    FROM _aiter_calls
    WHERE collection = call_collection
),
with_family AS (
    SELECT
        c.* EXCLUDE (family), t.folder, coalesce(t.family, c.family) AS family, t.family IS NOT NULL AS has_table,
        coalesce(t.padding, k.padding) AS padding,
        coalesce(t.lookup_columns, string_split(k.key_text, ' '), c.stated_columns) AS lookup_columns
    FROM stated AS c
    LEFT JOIN _aiter_families AS k ON k.family = c.family
    LEFT JOIN tables_present AS t ON CASE
        WHEN c.family IS NULL THEN list_has_all(t.lookup_columns, c.stated_columns)
            AND list_contains(t.lookup_columns, 'B') = list_contains(c.headings, 'B')
        -- A user may point AITER at a file of any name.
        WHEN t.named_family IS NULL AND t.family <> c.family THEN t.lookup_columns = string_split(k.key_text, ' ')
            AND NOT list_contains((SELECT list(family) FROM tables_present), c.family)
        ELSE t.family = c.family
    END
),
devices AS (
    SELECT DISTINCT folder, family, gfx, cu_num FROM entries
),
on_device AS (
    SELECT DISTINCT
        c.*, coalesce(c.wanted_gfx, d.gfx) AS gfx, coalesce(c.wanted_cu_num, d.cu_num) AS cu_num,
        list_transform(
            list_filter(_aiter_options(c.lookup_columns, c.padding), lambda name: list_contains(c.headings, name)),
            lambda name: name || '=' || c.cells[list_position(c.headings, name)]
        ) AS options
    FROM with_family AS c
    LEFT JOIN devices AS d
        ON d.folder = c.folder AND d.family = c.family
            AND coalesce(d.gfx = c.wanted_gfx, true) AND coalesce(d.cu_num = c.wanted_cu_num, true)
),
asked AS MATERIALIZED (
    SELECT
        *, row_number() OVER () AS ask_no,
        _aiter_steps(padding, tokens, CAST(_aiter_cell(headings, cells, 'N') AS BIGINT)) AS steps
    FROM on_device
),
tries AS (
    SELECT
        ask_no, folder, family, gfx, cu_num, shape, options, unnest(steps) AS attempt,
        generate_subscripts(steps, 1) AS step_no
    FROM asked
),
found AS (
    SELECT t.ask_no, t.attempt.step AS step, e.path, e.line, e.tokens, e.key, e.time_us, e.libtype, e.kernel_name, e.act_type
    FROM tries AS t
    JOIN entries AS e
        ON e.folder = t.folder AND e.family = t.family AND e.shape = t.shape
            AND e.tokens IS NOT DISTINCT FROM t.attempt.tokens
    WHERE coalesce(e.gfx = t.gfx, true) AND coalesce(e.cu_num = t.cu_num, true) AND list_has_all(e.options, t.options)
    QUALIFY row_number() OVER (PARTITION BY t.ask_no, e.options ORDER BY t.step_no, e.file_no, e.line) = 1
)
SELECT
    a.path,  -- The log or untuned table, relative to its collection.
    a.line,  -- The call's first line there.
    a.call_no,  -- The call's number in its file, from 1.
    a.family,  -- The tables that the call is looked up in; NULL if none has its columns.
    a.gfx,  -- The architecture that it is looked up for.
    a.cu_num,  -- The CU count that it is looked up for.
    array_to_string(list_transform(
        list_filter(a.lookup_columns, lambda name: list_contains(a.headings, name)),
        lambda name: name || '=' || a.cells[list_position(a.headings, name)]
    ), ' ') AS call,  -- The call in AITER's names, such as `M=17 N=4352 K=5376`.
    a.tokens,  -- The call's `M` or `token`.
    CASE WHEN list_contains(a.headings, 'M') THEN CAST(_aiter_cell(a.headings, a.cells, 'N') AS BIGINT) END
        AS m,  -- A GEMM's m in Tensile's convention, which is AITER's `N`.
    CASE WHEN m IS NOT NULL THEN a.tokens END AS n,  -- A GEMM's n in Tensile's convention, which is AITER's `M`.
    CASE WHEN m IS NOT NULL THEN CAST(coalesce(_aiter_cell(a.headings, a.cells, 'B'), '1') AS BIGINT) END
        AS batch,  -- A GEMM's batch count.
    CASE WHEN m IS NOT NULL THEN CAST(_aiter_cell(a.headings, a.cells, 'K') AS BIGINT) END
        AS k,  -- A GEMM's summed dimension.
    a.times_logged,  -- How often a log has the miss. This is not the number of calls.
    f.line IS NOT NULL AS covered,  -- Whether a row answers the call.
    CASE WHEN f.line IS NULL THEN 'none' WHEN f.tokens <> a.tokens THEN 'padded' ELSE 'exact' END
        AS match,  -- `exact`, `padded` or `none`.
    CASE WHEN f.line IS NULL THEN 'miss' WHEN match = 'exact' THEN 'exact' ELSE f.step END
        AS step,  -- What found the row: `exact`, `multiple`, `pow2`, `cap` (down to 8,192) or `tier`; else `miss`.
    f.tokens AS padded_tokens,  -- The `M` or `token` of the row that answers.
    f.path AS table_path,  -- The file of the row that answers.
    f.line AS table_line,  -- The line of the row that answers.
    f.key,  -- The key of the row that answers.
    f.libtype,  -- The backend of the row that answers.
    f.kernel_name,  -- The kernel of the row that answers.
    f.time_us,  -- The time that was measured for the row's own size.
    concat_ws(
        '; ',
        CASE
            WHEN NOT a.has_table THEN 'there is no table ' || coalesce('of ' || a.family, 'with these columns')
            WHEN a.tokens IS NULL THEN CASE WHEN f.line IS NULL THEN 'no row has this key' END
            WHEN f.line IS NULL THEN 'no row for ' || array_to_string(
                list_sort(list_distinct(list_transform(a.steps, lambda s: s.tokens))), ' or '
            ) || ' tokens'
            WHEN match = 'exact' THEN 'the row has this size'
            ELSE concat(a.tokens, ' tokens are rounded ', CASE WHEN f.tokens > a.tokens THEN 'up' ELSE 'down' END, ' to ', f.tokens)
        END,
        CASE WHEN f.act_type <> _aiter_cell(a.headings, a.cells, 'act_type')
            THEN 'it is for ' || f.act_type || ', but the look-up ignores act_type' END,
        CASE WHEN a.has_table AND a.padding IS NULL THEN 'the padding of this family is not known' END
    ) AS reason,  -- Why this row answers the call, or why no row does.
    -- Calls with one last step have no other step in common with other calls, except that 16 serves all up to 16.
    CASE WHEN a.padding = 'gemm' AND a.tokens <= 16 THEN 16 ELSE a.steps[-1].tokens END
        AS tokens_to_tune,  -- The `M` or `token` of the one row that would answer the most calls, this one among them.
    a.traced_us  -- The GPU time of all such calls, if `coverage` was given a PyTorch trace.
FROM asked AS a
LEFT JOIN found AS f ON f.ask_no = a.ask_no
UNION ALL BY NAME
SELECT fault AS path FROM _unknown_collections([call_collection, table_collection]);
