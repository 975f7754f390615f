-- Searches tables in order, and gives each size the first usable entry: one row for each row of `sizes`.
--
-- `sizes` has a unique `size_id`, a `search_id`, and the call as `_with_unmet_need` reads it. `routes` has the files of
-- each search: `search_id`, `table_no`, `file_id` and `refusal`.
--
-- The search has two rounds, so that the usual call costs a few lookups. Round 1 asks where each table points: the exact
-- entry, the box, the cell, the nearest entries. Only if nothing there is usable does round 2 look through a whole table.
-- Wherever a size meets every entry, the pairs stream into a `min`, and none is kept.
--
-- Never join sizes, entries and a third table with inner joins in one step. Inside LATERAL, DuckDB sees a shared key in
-- any two tables, and may start with every size times every entry. A LEFT JOIN or a materialized step prevents that.
CREATE MACRO _search(sizes, routes, with_predicates) AS TABLE
WITH searched_sizes AS MATERIALIZED (
    SELECT size_id, search_id, m, n, batch, k, lda, ldb, ldc, ldd, alpha, beta, c_equals_d, cu_count
    FROM query_table(sizes)
),
route_tables AS (
    SELECT
        r.search_id, r.table_no, f.method,
        bool_or(f.is_newer) AS is_newer,
        list({'file_id': f.file_id, 'path': f.path, 'refusal': CAST(r.refusal AS VARCHAR)} ORDER BY f.path) AS members
    FROM query_table(routes) AS r
    JOIN _selection_files AS f USING (file_id)
    WHERE f.method IS NOT NULL
    GROUP BY r.search_id, r.table_no, f.method
),
-- Searches share a table, which is sorted once. Grids and Euclidean tables are open: they answer if any entry is usable.
numbered_tables AS MATERIALIZED (
    SELECT
        *,
        dense_rank() OVER (ORDER BY members) AS table_id,
        min(table_no) FILTER (method IN ('grid', 'nearest')) OVER (PARTITION BY search_id) AS first_open
    FROM route_tables
),
table_members AS MATERIALIZED (
    SELECT table_id, method, unnest(members, recursive := true)
    FROM (SELECT DISTINCT table_id, method, members FROM numbered_tables)
),
sorted_entries AS MATERIALIZED (FROM _table_entries('table_members', with_predicates)),
cells AS MATERIALIZED (FROM _grid_cells('sorted_entries')),
attempts AS NOT MATERIALIZED (
    SELECT s.size_id, s.m, s.n, s.batch, s.k, t.table_no, t.table_id, t.method, t.is_newer, t.first_open
    FROM searched_sizes AS s
    JOIN numbered_tables AS t USING (search_id)
),
-- A grid folds the batch into m if m > n, and otherwise into n. A newer grid does not, if the size's own cell has batches.
grid_attempts AS NOT MATERIALIZED (
    SELECT
        a.*,
        CAST(a.m AS DOUBLE) * CASE WHEN c.cell_id IS NULL AND a.m > a.n THEN a.batch ELSE 1 END AS aim_m,
        CAST(a.n AS DOUBLE) * CASE WHEN c.cell_id IS NULL AND a.m <= a.n THEN a.batch ELSE 1 END AS aim_n,
        CASE WHEN c.cell_id IS NULL THEN 1 ELSE a.batch END AS aim_batch
    FROM attempts AS a
    LEFT JOIN (FROM cells WHERE list_max(batches) > 1) AS c
        ON c.table_id = CASE WHEN a.is_newer AND a.batch > 1 THEN a.table_id END
        AND a.m > c.m_below AND a.m <= c.m_top AND a.n > c.n_below AND a.n <= c.n_top
    WHERE a.method IN ('grid', 'kd_tree')
),
points AS MATERIALIZED (
    SELECT DISTINCT table_id, entry_m, entry_n, entry_k FROM sorted_entries WHERE method = 'nearest'
),

-- Round 1.
first_rows AS MATERIALIZED (
    SELECT a.size_id, a.table_no, a.table_id, a.is_newer, a.aim_n, a.aim_batch, r.entry_m
    FROM (FROM grid_attempts WHERE method = 'grid' AND table_no = first_open) AS a
    JOIN (SELECT DISTINCT table_id, entry_m, m_below, m_top FROM cells) AS r
        ON r.table_id = a.table_id AND a.aim_m > r.m_below AND a.aim_m <= r.m_top
),
tree_attempts AS MATERIALIZED (
    SELECT a.size_id, a.table_no, a.table_id, a.is_newer, a.aim_m, a.aim_n, a.aim_batch, c.cell_id AS own_cell
    FROM grid_attempts AS a
    LEFT JOIN cells AS c ON c.table_id = a.table_id AND c.entry_m = a.aim_m AND c.entry_n = a.aim_n
    WHERE a.method = 'kd_tree'
),
first_cells AS (
    SELECT a.size_id, a.table_no, a.is_newer, a.aim_batch, c.cell_id
    FROM first_rows AS a
    JOIN cells AS c ON c.table_id = a.table_id AND c.entry_m = a.entry_m AND a.aim_n > c.n_below AND a.aim_n <= c.n_top
    UNION ALL
    SELECT size_id, table_no, is_newer, aim_batch, own_cell FROM tree_attempts WHERE own_cell IS NOT NULL
    UNION ALL
    -- A k-d tree takes the nearest cell that is at least as large, in each dimension where the table has one.
    SELECT
        a.size_id, a.table_no, a.is_newer, a.aim_batch,
        arg_min(c.cell_id, (_squared_distance(a.aim_m, a.aim_n, 0, c.entry_m, c.entry_n, 0), c.cell_id))
    FROM tree_attempts AS a
    JOIN cells AS c USING (table_id)
    WHERE a.own_cell IS NULL
        AND (c.entry_m >= a.aim_m OR a.aim_m > c.largest_m) AND (c.entry_n >= a.aim_n OR a.aim_n > c.largest_n)
    GROUP BY a.size_id, a.table_no, a.is_newer, a.aim_batch
),
nearest_attempts AS MATERIALIZED (
    SELECT a.size_id, a.table_no, a.table_id, a.m, a.n, a.k, p.table_id IS NOT NULL AS is_tuned
    FROM attempts AS a
    LEFT JOIN points AS p ON p.table_id = a.table_id AND p.entry_m = a.m AND p.entry_n = a.n AND p.entry_k = a.k
    WHERE a.method = 'nearest' AND a.table_no = a.first_open
),
first_distances AS (
    SELECT a.size_id, a.table_no, a.table_id, a.m, a.n, a.k, d.distance
    FROM nearest_attempts AS a
    JOIN (
        SELECT size_id, min(_squared_distance(m, n, k, entry_m, entry_n, entry_k)) AS distance
        FROM nearest_attempts JOIN points USING (table_id)
        WHERE NOT is_tuned
        GROUP BY size_id
    ) AS d USING (size_id)
),
first_candidates AS (
    SELECT a.size_id, a.table_no, a.is_newer, e.entry_id
    FROM attempts AS a
    JOIN (
        SELECT table_id, entry_m, entry_n, entry_batch, entry_k, min(entry_id) AS entry_id  -- Only the first is tried.
        FROM sorted_entries
        WHERE method = 'exact'
        GROUP BY ALL
    ) AS e
        ON e.table_id = a.table_id AND e.entry_m = a.m AND e.entry_n = a.n AND e.entry_batch = a.batch AND e.entry_k = a.k
    WHERE a.method = 'exact'
    UNION ALL
    FROM _ranges_around('attempts', 'sorted_entries')
    UNION ALL
    FROM _entries_in_cell('first_cells', 'cells', 'sorted_entries')
    UNION ALL
    SELECT a.size_id, a.table_no, false, e.entry_id
    FROM nearest_attempts AS a
    JOIN sorted_entries AS e ON e.table_id = a.table_id AND e.entry_m = a.m AND e.entry_n = a.n AND e.entry_k = a.k
    UNION ALL
    FROM _entries_at_distance('first_distances', 'points', 'sorted_entries')
),
first_round AS MATERIALIZED (
    SELECT *, false AS is_model FROM _best_entries('first_candidates', 'searched_sizes', 'sorted_entries')
    UNION ALL BY NAME
    SELECT size_id, table_no, true AS is_model FROM attempts WHERE method = 'model'
),

-- Round 2. Entries with the same needs form a class, which is checked once for each size.
classes AS MATERIALIZED (
    SELECT table_id, fault, needs, min(entry_id) AS class_id, list(entry_id) AS entry_ids
    FROM sorted_entries
    WHERE method IN ('grid', 'nearest') AND fault IS NULL
    GROUP BY table_id, fault, needs
),
class_entries AS MATERIALIZED (
    SELECT
        x.class_id, e.entry_id, e.back_id, e.entry_m, e.entry_n, e.entry_batch, e.entry_k,
        c.cell_id, c.m_top, c.n_top, c.batches
    FROM (SELECT class_id, unnest(entry_ids) AS entry_id FROM classes) AS x
    JOIN sorted_entries AS e USING (entry_id)
    LEFT JOIN cells AS c USING (table_id, entry_m, entry_n)
),
unanswered AS MATERIALIZED (
    SELECT s.*, t.table_no, t.table_id, t.method
    FROM searched_sizes AS s
    JOIN numbered_tables AS t USING (search_id)
    LEFT JOIN (
        SELECT size_id, min(table_no) AS table_no FROM first_round WHERE chosen_id IS NOT NULL OR is_model GROUP BY size_id
    ) AS r ON r.size_id = s.size_id
    WHERE t.method IN ('grid', 'nearest') AND coalesce(r.table_no > t.first_open, true)
),
class_pairs AS (FROM unanswered JOIN classes USING (table_id)),
-- The first table with a usable class answers.
usable_classes AS MATERIALIZED (
    SELECT size_id, table_no, table_id, method, m, n, k, list(class_id) AS class_ids
    FROM _with_unmet_need('class_pairs', false)
    WHERE unmet IS NULL
    GROUP BY size_id, table_no, table_id, method, m, n, k
    QUALIFY table_no = min(table_no) OVER (PARTITION BY size_id)
),
-- A grid goes on to larger N, and then to each larger M. If that fails too, it takes its last usable entry.
later_cells AS MATERIALIZED (
    SELECT
        u.size_id, u.table_no, u.is_newer, u.aim_batch,
        min(e.cell_id) FILTER (CASE
            WHEN u.aim_m > e.m_top OR u.aim_n > e.n_top THEN false
            WHEN u.is_newer THEN e.entry_batch = _batch_in_cell(e.batches, u.aim_batch)
            ELSE true
        END) AS cell_id,
        arg_max(e.entry_id, e.back_id) AS last_id
    FROM (
        SELECT size_id, table_no, a.is_newer, a.aim_m, a.aim_n, a.aim_batch, unnest(class_ids) AS class_id
        FROM usable_classes JOIN grid_attempts AS a USING (size_id, table_no)
    ) AS u
    JOIN class_entries AS e USING (class_id)
    GROUP BY u.size_id, u.table_no, u.is_newer, u.aim_batch
),
later_distances AS (
    SELECT a.size_id, a.table_no, a.table_id, a.m, a.n, a.k, d.distance
    FROM usable_classes AS a
    JOIN (
        SELECT size_id, min(_squared_distance(m, n, k, entry_m, entry_n, entry_k)) AS distance
        FROM (SELECT size_id, m, n, k, unnest(class_ids) AS class_id FROM usable_classes WHERE method = 'nearest')
        JOIN class_entries USING (class_id)
        GROUP BY size_id
    ) AS d USING (size_id)
),
later_candidates AS (
    FROM _entries_in_cell('later_cells', 'cells', 'sorted_entries')
    UNION ALL
    SELECT size_id, table_no, is_newer, last_id FROM later_cells WHERE cell_id IS NULL
    UNION ALL
    FROM _entries_at_distance('later_distances', 'points', 'sorted_entries')
),
both_rounds AS (
    SELECT *, 1 AS round_no FROM first_round
    UNION ALL
    SELECT *, false, 2 FROM _best_entries('later_candidates', 'searched_sizes', 'sorted_entries')
),

-- The first table with an answer wins. The reason also names the first unusable entry, and any later exact one.
outcomes AS (
    SELECT
        size_id,
        min({'table_no': table_no, 'id': chosen_id, 'round_no': round_no, 'equally_near': equally_near})
            FILTER (chosen_id IS NOT NULL OR is_model) AS won,
        min({'table_no': table_no, 'round_no': round_no, 'id': first_id}) FILTER (NOT first_is_usable) AS skipped,
        list({'table_no': table_no, 'id': chosen_id}) FILTER (chosen_id IS NOT NULL AND round_no = 1) AS answers
    FROM both_rounds
    GROUP BY size_id
),
skipped_pairs AS (
    SELECT s.*, e.path, e.line, e.solution_position, e.fault, e.needs
    FROM outcomes AS o
    LEFT JOIN searched_sizes AS s USING (size_id)
    LEFT JOIN sorted_entries AS e ON e.entry_id = o.skipped.id
    WHERE o.skipped IS NOT NULL AND (o.won IS NULL OR o.skipped.table_no <= o.won.table_no)
)
SELECT
    s.size_id, s.search_id, t.table_no,
    coalesce(e.file_id, t.members[1].file_id) AS file_id,
    e.entry_no, e.line, e.solution_position, e.entry_m, e.entry_n, e.entry_batch, e.entry_k,
    coalesce(replace(t.method, 'kd_tree', 'grid'), 'none') AS match,
    t.method, e.box, e.twins,
    o.won.equally_near AS equally_near,
    x.path AS skipped_path, x.line AS skipped_line, x.solution_position AS skipped_position, x.unmet AS skipped_because,
    h.path AS hidden_path, h.line AS hidden_line
FROM searched_sizes AS s
LEFT JOIN outcomes AS o USING (size_id)
LEFT JOIN numbered_tables AS t ON t.search_id = s.search_id AND t.table_no = o.won.table_no
LEFT JOIN sorted_entries AS e ON e.entry_id = o.won.id
LEFT JOIN _with_unmet_need('skipped_pairs', true) AS x ON x.size_id = s.size_id
LEFT JOIN (FROM sorted_entries WHERE method = 'exact') AS h
    ON h.entry_id = CASE WHEN len(o.answers) > 1 OR o.won.round_no = 2 OR o.won.id IS NULL
        THEN list_min(list_filter(o.answers, lambda a: a.table_no > o.won.table_no)).id END;
