-- The rows of `logic_diff` whose change is `rerouted`. `files` is `_affected_files`.
--
-- Each old file is asked for its own sizes, before and after. Its `own` search is its full call on its own device. Its
-- other calls, and the device of an edited file, are tried too, but count only where this file answers them.
CREATE MACRO _logic_reroutes(files) AS TABLE
WITH file_calls AS MATERIALIZED (FROM _own_calls(files)),
file_kinds AS (SELECT DISTINCT * EXCLUDE (file_id, is_full) FROM file_calls),
file_devices AS MATERIALIZED (
    SELECT file_id, is_edited, arch, cu_count, is_apu, unnest(coalesce(string_split(device_ids, ', '), [NULL])) AS device_id
    FROM query_table(files)
),
file_routes AS MATERIALIZED (FROM _paired_routes('file_kinds', 'file_devices', files)),
route_keys AS (
    SELECT pair_id, list((file_id, refusal) ORDER BY is_new, table_no, file_id) AS route FROM file_routes GROUP BY pair_id
),
file_searches AS MATERIALIZED (
    SELECT
        r.file_id, r.pair_id, _device_text(r.arch, r.cu_count, r.is_apu, r.device_id) AS device,
        bool_or(c.is_full AND d.file_id = r.file_id) AS is_own
    FROM file_routes AS r
    JOIN file_calls AS c USING (file_id, kind_id)
    JOIN file_devices AS d
        ON (d.arch, d.cu_count, d.is_apu, d.device_id) IS NOT DISTINCT FROM (r.arch, r.cu_count, r.is_apu, r.device_id)
        AND (d.is_edited OR d.file_id = r.file_id)
    JOIN route_keys AS k USING (pair_id)
    WHERE NOT r.is_new AND r.refusal IS NULL
    GROUP BY r.file_id, r.pair_id, device, r.cu_count, k.route
    -- Searches through the same files give the same answers.
    QUALIFY row_number() OVER (PARTITION BY r.file_id, r.cu_count, k.route ORDER BY is_own DESC, r.pair_id) = 1
),
purposes AS (
    SELECT
        f.file_id, f.path, f.is_new, f.is_edited, f.method, f.digest,
        (c.kind_id, f.arch, f.cu_count, f.is_apu, f.device_ids, f.accumulates_wider, f.mac_a_dtype, f.method) AS purpose,
        count(*) OVER (PARTITION BY f.path) = 2 AS on_both_sides
    FROM query_table(files) AS f
    JOIN file_calls AS c ON c.file_id = f.file_id AND c.is_full
),
-- A file's twin on the other side has its path or, if there is none, its content. Equal copies pair in order.
twin_keys AS (
    SELECT
        *,
        CASE WHEN on_both_sides THEN path ELSE concat(
            '/', digest, '/', row_number() OVER (PARTITION BY on_both_sides, digest, is_new ORDER BY path)
        ) END AS twin_key
    FROM purposes
),
identities AS MATERIALIZED (SELECT *, count(*) OVER (PARTITION BY twin_key) = 2 AS has_twin FROM twin_keys),
-- What became of an old file: its twin or, without one, all the other edited files for the same call and device.
successors AS MATERIALIZED (
    FROM (
        SELECT o.file_id, n.file_id AS new_file_id, n.path, [o.method, n.method] AS methods
        FROM identities AS o JOIN identities AS n USING (twin_key)
        WHERE n.is_new AND NOT o.is_new
        UNION ALL
        SELECT o.file_id, n.file_id, n.path, [o.method]
        FROM identities AS o JOIN identities AS n USING (purpose)
        WHERE n.is_new AND n.is_edited AND (n.on_both_sides OR NOT n.has_twin) AND NOT o.is_new AND NOT o.has_twin
    )
    WHERE file_id IN (SELECT file_id FROM file_searches)
),
tuned_sizes AS (
    SELECT file_id, line, solution_position, m, n, batch, k FROM raw_logic_sizes
    UNION ALL
    FROM _range_probes(files)
),
-- Each kernel of each size. It `differs` if only one side has it.
entries_of_both AS MATERIALIZED (
    SELECT
        table_id, m, n, batch, k, fingerprint,
        bool_and(is_new) OR NOT bool_or(is_new) AS differs,
        NOT bool_and(is_new) AS is_old,
        min({'path': path, 'line': e.line}) FILTER (is_new) AS place
    FROM (
        SELECT file_id AS table_id, file_id, path, false AS is_new FROM successors
        UNION ALL
        SELECT file_id, new_file_id, path, true FROM successors
    )
    JOIN tuned_sizes AS e USING (file_id)
    LEFT JOIN raw_logic_solutions AS s USING (file_id, solution_position)
    GROUP BY table_id, m, n, batch, k, fingerprint
),
open_entries AS MATERIALIZED (
    SELECT *, table_id IN (SELECT file_id FROM successors WHERE 'nearest' IN methods) AS is_euclidean
    FROM entries_of_both
    WHERE table_id IN (SELECT file_id FROM successors WHERE list_has_any(methods, ['grid', 'kd_tree', 'nearest']))
),
file_probes AS MATERIALIZED (
    SELECT
        p.*, s.pair_id, s.device, s.is_own,
        row_number() OVER () AS probe_id,
        NULL::BIGINT AS lda, NULL::BIGINT AS ldb, NULL::BIGINT AS ldc, NULL::BIGINT AS ldd,
        NULL::DOUBLE AS alpha, NULL::DOUBLE AS beta, NULL::BOOLEAN AS c_equals_d
    FROM (
        SELECT table_id, m, n, batch, k, min(place) AS place
        FROM entries_of_both
        GROUP BY ALL
        HAVING bool_or(is_old) AND count(place) > 0
        UNION ALL BY NAME
        SELECT *, sum(weight) OVER (PARTITION BY table_id) AS samples FROM _space_samples('open_entries')
    ) AS p
    JOIN file_searches AS s ON s.file_id = p.table_id
),
moved_probes AS MATERIALIZED (
    SELECT
        a.* REPLACE (coalesce(e.place, a.place) AS place), s.path, s.new_file_id,
        _logic_size_text(a.m, a.n, a.batch, a.k, '', '') AS size
    FROM _paired_answers('file_probes', 'file_routes') AS a
    JOIN (
        SELECT file_id AS table_id, min(path) AS path, arg_min(new_file_id, path) AS new_file_id FROM successors GROUP BY file_id
    ) AS s USING (table_id)
    LEFT JOIN entries_of_both AS e
        ON (e.table_id, e.m, e.n, e.batch, e.k, e.fingerprint) = (a.table_id, a.m, a.n, a.batch, a.k, a.old.fingerprint)
    LEFT JOIN entries_of_both AS o
        ON (o.table_id, o.m, o.n, o.batch, o.k, o.fingerprint) = (a.table_id, a.m, a.n, a.batch, a.k, a.new.fingerprint)
    WHERE a.change = 'rerouted'
        -- A size that goes to another entry of its own, as the edit meant, is left to the comparison of entries.
        AND NOT (o.place IS NOT NULL AND CASE WHEN e.is_old THEN e.differs ELSE o.differs END)
        AND (a.old.file_id = a.table_id OR a.new.file_id = s.new_file_id OR (a.is_own AND a.weight IS NULL))
),
moved_space AS (
    SELECT
        path, new_file_id, device, is_own, samples,
        sum(weight) AS moved,
        -- Examples from the whole space, not only from one corner.
        min_by(size || ' from ' || _answer_text(old) || ' to ' || _answer_text(new), (weight = 0, md5(size)), 3) AS examples
    FROM moved_probes
    WHERE weight IS NOT NULL
    GROUP BY table_id, pair_id, path, new_file_id, device, is_own, samples
    QUALIFY row_number() OVER (PARTITION BY new_file_id ORDER BY moved DESC, pair_id) = 1
)
SELECT
    place.path AS path, place.line AS line, 'size' AS subject, size AS item, change,
    CAST(NULL AS DOUBLE) AS old_value, CAST(NULL AS DOUBLE) AS new_value, CAST(NULL AS VARCHAR) AS unit,
    CAST(NULL AS DOUBLE) AS change_pct,
    _reroute_text(old, new) || '; on ' || device AS detail,
    m, n, batch, k
FROM moved_probes
WHERE weight IS NULL
QUALIFY row_number() OVER (PARTITION BY place ORDER BY is_own DESC, pair_id, m, n, batch, k) = 1
UNION ALL BY NAME
SELECT
    path, 'library' AS subject, 'space between the entries' AS item, 'rerouted' AS change,
    round(100 * moved / nullif(samples, 0), 1) AS new_value,
    'pct_of_space' AS unit,
    concat(
        CASE
            WHEN samples = 0 THEN 'sizes next to an edited entry get another kernel'
            WHEN moved = 0 THEN concat(
                'sizes next to an edited entry get another kernel, but none of ', samples, ' samples between the entries does'
            )
            ELSE concat(
                'an estimate: ', moved, ' of ', samples, ' sizes, spread on a log scale between the entries, get another kernel'
            )
        END,
        '; on ', device, '; for example ', array_to_string(examples, '; ')
    ) AS detail
FROM moved_space;
