-- The entries of tables, sorted as the runtime sorts them. `members` has a row for each file of a table: `table_id`,
-- `file_id`, `path`, `method` and `refusal`. Leading dimensions in an entry are ignored.
--
-- `entry_id` follows the sorted order. `twins` counts the entries that the runtime cannot tell apart; of those we take
-- the first in the files. `back_id` is `entry_id` with such twins reversed, so the first also wins a search from the end.
CREATE MACRO _table_entries(members, with_predicates) AS TABLE
WITH listed AS (
    SELECT
        t.*, e.entry_no, e.line, e.solution_position, e.m, e.n, e.batch, e.k,
        CAST(NULL AS BIGINT[]) AS box,
        CASE WHEN t.method = 'nearest' THEN 0 ELSE e.batch END AS key_batch,
        CASE WHEN t.method IN ('exact', 'nearest') AND NOT isnan(e.score) THEN e.score ELSE 0 END AS key_score
    FROM query_table(members) AS t
    JOIN raw_logic_sizes AS e USING (file_id)
    WHERE t.method <> 'model'
    UNION ALL
    SELECT
        t.*, e.entry_no, e.line, e.solution_position, 0, 0, 0, 0,
        [e.m_min, e.m_max, e.n_min, e.n_max, e.batch_min, e.batch_max, e.k_min, e.k_max], 0, 0
    FROM query_table(members) AS t
    JOIN raw_logic_ranges AS e USING (file_id)
),
sorted AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY table_id, m, n, key_batch, k, box, key_score DESC, path, entry_no) AS entry_id
    FROM listed
),
-- Twins are rare, and a window would sort all entries again.
twin_ids AS (
    SELECT unnest(range(min(entry_id), max(entry_id) + 1)) AS entry_id, min(entry_id) AS first_id, count(*) AS twins
    FROM sorted
    GROUP BY table_id, m, n, key_batch, k, box, key_score
    HAVING count(*) > 1
),
twinned AS (
    SELECT s.*, coalesce(t.twins, 1) AS twins, coalesce(2 * t.first_id + t.twins - 1 - entry_id, entry_id) AS back_id
    FROM sorted AS s
    LEFT JOIN twin_ids AS t USING (entry_id)
)
SELECT
    e.table_id, e.entry_id, e.back_id, e.twins, e.method, e.file_id, e.path, e.entry_no, e.line, e.solution_position,
    e.m AS entry_m, e.n AS entry_n, e.batch AS entry_batch, e.k AS entry_k, e.box, e.key_score,
    CASE
        WHEN e.refusal IS NOT NULL THEN 'is in a file that ' || e.refusal
        WHEN e.solution_position NOT BETWEEN 0 AND l.solution_count - 1 THEN 'is missing from the file'
    END AS fault,
    CASE WHEN with_predicates THEN s.needs END AS needs
FROM twinned AS e
JOIN raw_logic_libraries AS l USING (file_id)
LEFT JOIN _solution_needs(members) AS s USING (file_id, solution_position);
