-- Which of a table's candidates runs a call. A row of `candidates` has `size_id`, `table_no`, `entry_id` and, for grids
-- and Euclidean tables, the `aim` that the search used. `sizes` and `entries` are those of `_search`.
--
-- `first_id` is the entry that the table prefers. `chosen_id` is the best that is usable; NULL if there is none.
CREATE MACRO _best_entries(candidates, sizes, entries) AS TABLE
WITH candidate_pairs AS (
    SELECT *
    FROM query_table(candidates) AS c
    -- Both always match. LEFT fixes the order of the joins; see `_search`.
    LEFT JOIN query_table(sizes) AS s USING (size_id)
    LEFT JOIN query_table(entries) AS e USING (entry_id)
),
ranked AS (
    SELECT
        size_id, table_no, entry_id, method, key_score,
        unmet IS NULL AS usable,
        -- The smallest gap wins. The entries of other tables are all equally near.
        CASE method
            WHEN 'grid' THEN abs(entry_k - k) / greatest(entry_k + CAST(8 AS DOUBLE) * k, 1)
                + abs(entry_batch - 1) / greatest(entry_batch + CAST(8 AS DOUBLE), 1)
            WHEN 'kd_tree' THEN abs(entry_k - k)
            ELSE 0
        END AS gap,
        -- Then the first that is visited. That is the sorted order, but newer grids prefer the larger K, and a Euclidean
        -- table goes upwards from the call's own size and then downwards from it.
        CASE
            WHEN method IN ('grid', 'kd_tree') AND is_newer THEN -back_id
            WHEN method = 'nearest' AND (entry_m, entry_n, entry_k) < (m, n, k) THEN (1::BIGINT << 62) - back_id
            ELSE entry_id
        END AS visit,
        entry_m <> m AND entry_n = n AND entry_k = k AS differs_in_m_alone
    FROM _with_unmet_need('candidate_pairs', false)
),
best AS (
    SELECT
        size_id, table_no, method,
        min({'gap': gap, 'visit': visit, 'id': entry_id, 'usable': usable}) AS first,
        min({'gap': gap, 'visit': visit, 'id': entry_id, 'score': key_score}) FILTER (usable) AS first_usable,
        -- Among equally near entries of a Euclidean table, a higher score wins. But an entry that differs from the call
        -- in M alone takes part only if it is visited first.
        min({'loss': -key_score, 'visit': visit, 'id': entry_id})
            FILTER (usable AND method = 'nearest' AND NOT differs_in_m_alone) AS fastest,
        count(*) FILTER (usable AND method = 'nearest') AS equally_near
    FROM ranked
    GROUP BY size_id, table_no, method
)
SELECT
    size_id, table_no, equally_near,
    first.id AS first_id,
    first.usable AS first_is_usable,
    CASE
        WHEN method IN ('exact', 'range', 'kd_tree') THEN CASE WHEN first.usable THEN first.id END  -- Only one is tried.
        WHEN -fastest.loss > first_usable.score THEN fastest.id
        ELSE first_usable.id
    END AS chosen_id
FROM best;
