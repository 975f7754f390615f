-- The sizes that stand for each range of `files`, which is `_affected_files`: its two corners, and those of the parts
-- that it shares with the first four ranges that the edit adds across it. The first ones are tried first.
CREATE MACRO _range_probes(files) AS TABLE
WITH known_ranges AS MATERIALIZED (
    SELECT
        r.file_id, r.line, r.entry_no, r.solution_position, f.is_new, f.call_family,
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
crossed AS (
    SELECT file_id, line, entry_no, unnest(min_by(a, a, 4)) AS other
    FROM known_ranges AS r
    JOIN added AS a USING (call_family)
    WHERE (
        r.m_min > a.m_max OR a.m_min > r.m_max OR r.n_min > a.n_max OR a.n_min > r.n_max
        OR r.batch_min > a.batch_max OR a.batch_min > r.batch_max OR r.k_min > a.k_max OR a.k_min > r.k_max
    ) IS NOT TRUE
    GROUP BY file_id, line, entry_no
),
parts AS (
    SELECT file_id, line, solution_position, m_min, m_max, n_min, n_max, batch_min, batch_max, k_min, k_max
    FROM known_ranges
    UNION
    SELECT
        file_id, line, solution_position,
        greatest(m_min, other.m_min), least(m_max, other.m_max), greatest(n_min, other.n_min), least(n_max, other.n_max),
        greatest(batch_min, other.batch_min), least(batch_max, other.batch_max),
        greatest(k_min, other.k_min), least(k_max, other.k_max)
    FROM known_ranges JOIN crossed USING (file_id, line, entry_no)
)
SELECT
    file_id, line, solution_position,
    unnest(_range_ends(m_min, m_max)) AS m, unnest(_range_ends(n_min, n_max)) AS n,
    unnest(_range_ends(batch_min, batch_max)) AS batch, unnest(_range_ends(k_min, k_max)) AS k
FROM parts;
