-- The sizes that stand for each range of `files`, which is `_affected_files`: its two corners, and those of each part
-- that it shares with a range that the edit adds.
CREATE MACRO _range_probes(files) AS TABLE
WITH known_ranges AS MATERIALIZED (
    SELECT
        r.file_id, r.line, r.solution_position, f.path, f.is_new, f.call_family,
        r.m_min, r.n_min, r.batch_min, r.k_min,
        nullif(r.m_max, -1) AS m_max, nullif(r.n_max, -1) AS n_max,
        nullif(r.batch_max, -1) AS batch_max, nullif(r.k_max, -1) AS k_max
    FROM raw_logic_ranges AS r
    JOIN query_table(files) AS f USING (file_id)
),
added AS MATERIALIZED (
    SELECT call_family, m_min, m_max, n_min, n_max, batch_min, batch_max, k_min, k_max
    FROM known_ranges
    GROUP BY ALL
    HAVING 2 * count_if(is_new) > count(*)
),
parts AS (
    SELECT file_id, line, solution_position, m_min, m_max, n_min, n_max, batch_min, batch_max, k_min, k_max
    FROM known_ranges
    UNION
    SELECT
        r.file_id, r.line, r.solution_position,
        greatest(r.m_min, a.m_min), least(r.m_max, a.m_max), greatest(r.n_min, a.n_min), least(r.n_max, a.n_max),
        greatest(r.batch_min, a.batch_min), least(r.batch_max, a.batch_max),
        greatest(r.k_min, a.k_min), least(r.k_max, a.k_max)
    FROM known_ranges AS r
    JOIN added AS a USING (call_family)
    WHERE (
        r.m_min > a.m_max OR a.m_min > r.m_max OR r.n_min > a.n_max OR a.n_min > r.n_max
        OR r.batch_min > a.batch_max OR a.batch_min > r.batch_max OR r.k_min > a.k_max OR a.k_min > r.k_max
    ) IS NOT TRUE
)
SELECT
    file_id, line, solution_position,
    unnest(_range_ends(m_min, m_max)) AS m, unnest(_range_ends(n_min, n_max)) AS n,
    unnest(_range_ends(batch_min, batch_max)) AS batch, unnest(_range_ends(k_min, k_max)) AS k
FROM parts;
