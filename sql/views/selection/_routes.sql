-- The tables that each search tries, in order: one row for each file of each table. `reached` is `_files_reached`.
--
-- A table is all files of one pool and library type. A pool can hold a file that the call cannot use, because amax and
-- the bias types are not in its name. Such a file stays in the table, with its `refusal`: its entries still shape the grid.
CREATE MACRO _routes(reached) AS TABLE
WITH tables_tried AS (
    SELECT DISTINCT kind_id, device_no, library, step, pool, method
    FROM query_table(reached)
    WHERE refusal IS NULL
),
ordered AS (
    SELECT
        *,
        dense_rank() OVER (ORDER BY kind_id, device_no, library) AS search_id,
        row_number() OVER (
            PARTITION BY kind_id, device_no, library
            ORDER BY step, pool, list_position(['exact', 'range', 'model', 'kd_tree', 'grid', 'nearest'], method)
        ) AS table_no,
        count(DISTINCT pool) OVER (PARTITION BY kind_id, device_no, library, step) > 1 AS pools_tie
    FROM tables_tried
)
SELECT
    t.search_id, t.kind_id, t.device_no, t.library, t.table_no, t.step, t.pools_tie, t.method, f.file_id, f.path,
    coalesce(f.refusal, CASE WHEN f.library <> t.library THEN 'has other features' END) AS refusal
FROM ordered AS t
JOIN query_table(reached) AS f USING (kind_id, device_no, pool, method);
