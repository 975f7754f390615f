-- The entry that is nearest to each size by `gemm_distance`. `gaps` has a unique `gap_id`, m, n, batch, k and the
-- `file_ids` to look in. Ties go to the first path, then to the first entry.
--
-- The pairs of a size and an entry stream into a `min`, and none is kept. That least distance then rules out most
-- values of M, so that only a few entries are ranked.
CREATE MACRO _nearest_entries(gaps) AS TABLE
WITH file_sets AS MATERIALIZED (
    SELECT file_ids, min(gap_id) AS set_id FROM query_table(gaps) GROUP BY file_ids
),
gap_points AS MATERIALIZED (
    SELECT
        gap_id, set_id, m, n, batch, k,
        _doublings(m) AS log_m, _doublings(n) AS log_n, _doublings(batch) AS log_batch, _doublings(k) AS log_k
    FROM query_table(gaps)
    JOIN file_sets USING (file_ids)
),
tuned_points AS MATERIALIZED (
    SELECT
        s.set_id, e.file_id, e.entry_no, e.line, e.solution_position, e.m, e.n, e.batch, e.k,
        _doublings(e.m) AS log_m, _doublings(e.n) AS log_n, _doublings(e.batch) AS log_batch, _doublings(e.k) AS log_k
    FROM (SELECT set_id, unnest(file_ids) AS file_id FROM file_sets) AS s
    JOIN raw_logic_sizes AS e USING (file_id)
    WHERE e.more_indices IS NULL
),
reaches AS (
    SELECT
        g.gap_id,
        sqrt(min(
            _squared_distance(g.log_m, g.log_n, g.log_k, e.log_m, e.log_n, e.log_k)
                + (g.log_batch - e.log_batch) * (g.log_batch - e.log_batch)
        )) + 1e-8 AS reach  -- With room for rounding.
    FROM gap_points AS g
    JOIN (SELECT DISTINCT set_id, log_m, log_n, log_batch, log_k FROM tuned_points) AS e USING (set_id)
    GROUP BY g.gap_id
),
near_rows AS (
    SELECT g.*, r.reach, x.row_m
    FROM gap_points AS g
    JOIN reaches AS r USING (gap_id)
    JOIN (SELECT DISTINCT set_id, m AS row_m, log_m AS row_log FROM tuned_points) AS x USING (set_id)
    WHERE abs(g.log_m - x.row_log) <= r.reach
)
SELECT
    g.gap_id, e.file_id, f.path, e.line, e.solution_position, e.m, e.n, e.batch, e.k,
    round(gemm_distance(g.m, g.n, g.batch, g.k, e.m, e.n, e.batch, e.k), 9) AS distance  -- So that equal distances tie.
FROM near_rows AS g
JOIN tuned_points AS e ON e.set_id = g.set_id AND e.m = g.row_m
JOIN raw_files AS f ON f.file_id = e.file_id
WHERE _squared_distance(g.log_m, g.log_n, g.log_k, e.log_m, e.log_n, e.log_k)
    + (g.log_batch - e.log_batch) * (g.log_batch - e.log_batch) <= g.reach * g.reach
QUALIFY row_number() OVER (PARTITION BY g.gap_id ORDER BY distance, f.path, e.entry_no) = 1;
