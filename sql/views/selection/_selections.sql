-- What the runtime picks for each call on each device, and why.
--
-- `given_calls` has the columns of `_distinct_calls`, with a unique `call_id`. `given_devices` has those of
-- `_selection_devices`. A call gets a row for each `library` that answers, or else one row whose `match` is `none`.
CREATE MACRO _selections(given_calls, given_devices, with_predicates) AS TABLE
WITH kinded_calls AS MATERIALIZED (FROM _with_kind(given_calls)),
call_kinds AS (FROM kinded_calls WHERE call_id = kind_id),
numbered_devices AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY logic_collection, arch, cu_count, is_apu, device_id) AS device_no
    FROM query_table(given_devices)
),
reached_files AS MATERIALIZED (FROM _files_reached('call_kinds', 'numbered_devices')),
routed_files AS MATERIALIZED (FROM _routes('reached_files')),
routed_calls AS MATERIALIZED (
    SELECT
        c.*, s.*, d.cu_count,
        c.call_id * s.searches + s.search_id - 1 AS size_id
    FROM kinded_calls AS c
    JOIN (
        SELECT DISTINCT kind_id AS searched_kind, device_no, library, search_id, max(search_id) OVER () AS searches
        FROM routed_files
    ) AS s ON s.searched_kind = c.kind_id
    JOIN numbered_devices AS d USING (device_no)
),
-- For the reason: each table with those that were tried before it.
described_tables AS MATERIALIZED (
    SELECT
        search_id, table_no, step, pools_tie,
        list(min(path)) OVER (
            PARTITION BY search_id ORDER BY table_no ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS earlier_paths
    FROM routed_files
    WHERE refusal IS NULL
    GROUP BY search_id, table_no, step, pools_tie
),
table_notes AS (
    SELECT
        search_id, table_no,
        nullif(concat_ws(
            '; ',
            'no usable entry for this size in ' || _few_paths(earlier_paths),
            CASE WHEN step.as_plain_f32 THEN 'no xf32 library answers, so it runs as plain f32' END,
            CASE WHEN step.is_fallback THEN 'this is a fallback file for any architecture' END,
            CASE WHEN pools_tie
                THEN 'tie: another library has a name of the same length, and the build decides their order' END
        ), '') AS note
    FROM described_tables
),
-- For a call without an answer: the tables that it tried, or else why it reached none.
dead_ends AS (
    SELECT
        kind_id, device_no,
        coalesce(
            'no usable entry for this size in ' || _few_paths(list(path ORDER BY step, path) FILTER (refusal IS NULL)),
            'no library for these transposes and types serves the call: '
                || arg_min(path || ' ' || refusal, (method IS NULL, -length(pool_name), path))
        ) AS note
    FROM reached_files
    GROUP BY kind_id, device_no
),
searches AS MATERIALIZED (
    SELECT c.call_id, c.device_no, c.library, r.*
    FROM _search('routed_calls', 'routed_files', with_predicates) AS r
    JOIN routed_calls AS c USING (size_id)
),
-- If no library answers a call, one search stays for the reason. A window would sort the answered calls too.
answers AS (
    FROM searches
    WHERE match <> 'none' OR size_id IN (
        SELECT arg_min(size_id, (skipped_line IS NULL, search_id))
        FROM searches
        GROUP BY call_id, device_no
        HAVING bool_and(match = 'none')
    )
)
SELECT
    c.call_id, c.line, c.calls, c.m, c.n, c.batch, c.k, c.trans_a, c.trans_b, c.dtype, c.dest_dtype,
    d.logic_collection, d.arch, d.cu_count, d.is_apu, d.device_id,
    CASE WHEN a.match <> 'none' THEN a.library END AS library,
    a.file_id AS logic_file_id,
    f.path AS logic_path,
    a.line AS logic_line,
    f.library_type, a.entry_no, a.entry_m, a.entry_n, a.entry_batch, a.entry_k, a.solution_position,
    s.name AS solution_name,
    s.fingerprint,
    coalesce(a.match, 'none') AS match,
    concat_ws(
        '; ',
        CASE a.method
            WHEN 'exact' THEN 'an entry has exactly this size'
            WHEN 'range' THEN 'the first range that holds this size is ' || CAST(a.box AS VARCHAR)
            WHEN 'model' THEN 'the library is of type ' || f.library_type || ', whose choice is not predicted'
            WHEN 'nearest' THEN 'the nearest usable entry in m, n and k is '
            WHEN 'grid' THEN 'rounding m and n up on the grid, the usable entry of the nearest k is '
            WHEN 'kd_tree' THEN 'in the nearest cell that is at least as large (UseKdTree), the entry of the nearest k is '
            ELSE coalesce(e.note, 'no library on this device has these transposes and types')
        END || _only_if(a.match IN ('grid', 'nearest'), concat_ws(',', a.entry_m, a.entry_n, a.entry_batch, a.entry_k)),
        CASE
            WHEN a.method = 'grid' AND a.entry_m < c.m THEN 'm is beyond the largest usable M'
            WHEN a.method = 'grid' AND a.entry_n < c.n THEN 'n is beyond the largest usable N of that M'
        END,
        CASE WHEN a.match = 'grid' AND c.batch > 1 AND NOT f.is_newer
            THEN 'the batch was first folded into ' || CASE WHEN c.m > c.n THEN 'm' ELSE 'n' END END,
        'skipped ' || a.skipped_path || ':' || a.skipped_line || ', whose solution ' || a.skipped_position || ' '
            || a.skipped_because,
        t.note,
        'the exact entry ' || a.hidden_path || ':' || a.hidden_line || ' comes later in the search, and is never reached',
        CASE
            WHEN a.twins > 1 THEN 'tie: the runtime may take any of ' || a.twins || ' equal entries, and this is the first'
            WHEN a.equally_near > 1
                THEN 'tie: ' || a.equally_near || ' entries are equally near, so score and then order decide'
        END,
        CASE
            WHEN f.is_classic THEN 'the order of files and the predicates of rocBLAS were read from source, not run'
            WHEN f.is_newer THEN 'the rules for files of version 5 were read from source, not run'
        END
    ) AS reason
FROM kinded_calls AS c
CROSS JOIN numbered_devices AS d
LEFT JOIN answers AS a ON a.call_id = c.call_id AND a.device_no = d.device_no
LEFT JOIN _selection_files AS f ON f.file_id = a.file_id
LEFT JOIN raw_logic_solutions AS s ON s.file_id = a.file_id AND s.solution_position = a.solution_position
LEFT JOIN table_notes AS t ON t.search_id = a.search_id AND t.table_no = a.table_no
LEFT JOIN dead_ends AS e ON e.kind_id = c.kind_id AND e.device_no = d.device_no;
