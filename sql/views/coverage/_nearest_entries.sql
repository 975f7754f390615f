-- The entry that is nearest to each size by `gemm_distance`. `gaps` has a unique `gap_id`, m, n, batch, k and the
-- `file_ids` to look in. Ties go to the first path, then to the first entry.
--
-- The pairs of a size and an entry stream into a `min`, and none is kept. So that one `min` also decides ties, a
-- pair is one number: the distance in billionths, and below it 26 bits for the entry's place in the order of ties.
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
        s.set_id, e.file_id, f.path, e.line, e.solution_position, e.m, e.n, e.batch, e.k,
        _doublings(e.m) AS log_m, _doublings(e.n) AS log_n, _doublings(e.batch) AS log_batch, _doublings(e.k) AS log_k,
        row_number() OVER (PARTITION BY s.set_id ORDER BY f.path, e.entry_no) AS place
    FROM (SELECT set_id, unnest(file_ids) AS file_id FROM file_sets) AS s
    JOIN raw_logic_sizes AS e USING (file_id)
    JOIN raw_files AS f USING (file_id)
    WHERE e.more_indices IS NULL
),
distinct_points AS (
    SELECT set_id, log_m, log_n, log_batch, log_k, min(place) AS place
    FROM tuned_points
    GROUP BY set_id, log_m, log_n, log_batch, log_k
),
nearest_places AS (
    SELECT
        g.gap_id,
        min(e.place + CAST(1e9 * sqrt(
            _squared_distance(g.log_m, g.log_n, g.log_k, e.log_m, e.log_n, e.log_k)
                + (g.log_batch - e.log_batch) * (g.log_batch - e.log_batch)
        ) AS BIGINT) * (1 << 26)) % (1 << 26) AS place
    FROM gap_points AS g
    JOIN distinct_points AS e USING (set_id)
    GROUP BY g.gap_id
)
SELECT
    p.gap_id, e.file_id, e.path, e.line, e.solution_position, e.m, e.n, e.batch, e.k,
    round(gemm_distance(g.m, g.n, g.batch, g.k, e.m, e.n, e.batch, e.k), 9) AS distance
FROM nearest_places AS p
LEFT JOIN gap_points AS g USING (gap_id)
LEFT JOIN tuned_points AS e ON e.set_id = g.set_id AND e.place = p.place;
