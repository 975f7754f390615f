-- The cells of grids, each with the sizes that it catches. `entries` is `_table_entries`.
--
-- A cell is all entries with one M and N. A size goes up to the next M, and then up to the next N of that M:
--
--     M = 64:   N = 64, 256      catches m up to 64:  n up to 64, and every larger n
--     M = 512:  N = 128          catches every larger m, whatever its n
--
-- So a cell catches m_below < m <= m_top and n_below < n <= n_top. The largest M, and each M's largest N, have no top.
CREATE MACRO _grid_cells(entries) AS TABLE
WITH cells AS (
    SELECT table_id, entry_m, entry_n, min(entry_id) AS cell_id, list(DISTINCT entry_batch) AS batches
    FROM query_table(entries)
    WHERE method IN ('grid', 'kd_tree')
    GROUP BY table_id, entry_m, entry_n
)
SELECT
    table_id, entry_m, entry_n, cell_id, batches,
    max(entry_m) OVER (PARTITION BY table_id) AS largest_m,
    max(entry_n) OVER (PARTITION BY table_id) AS largest_n,
    coalesce(CAST(max(entry_m) OVER smaller_m AS DOUBLE), CAST('-infinity' AS DOUBLE)) AS m_below,
    coalesce(CAST(lag(entry_n) OVER same_m AS DOUBLE), CAST('-infinity' AS DOUBLE)) AS n_below,
    CASE WHEN entry_m = largest_m THEN CAST('infinity' AS DOUBLE) ELSE entry_m END AS m_top,
    CASE WHEN lead(entry_n) OVER same_m IS NULL THEN CAST('infinity' AS DOUBLE) ELSE entry_n END AS n_top
FROM cells
WINDOW
    smaller_m AS (PARTITION BY table_id ORDER BY entry_m RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING),
    same_m AS (PARTITION BY table_id, entry_m ORDER BY entry_n);
