-- The candidates of a Euclidean table: all entries at the squared `distance` that `found` gives for each size.
-- Only an M within that distance can have one, which rules out most of the table.
CREATE MACRO _entries_at_distance(found, all_points, entries) AS TABLE
WITH near_rows AS (
    SELECT f.*, r.entry_m
    FROM query_table(found) AS f
    JOIN (SELECT DISTINCT table_id, entry_m FROM query_table(all_points)) AS r USING (table_id)
    WHERE _squared_distance(f.m, 0, 0, r.entry_m, 0, 0) <= f.distance
)
SELECT f.size_id, f.table_no, false AS is_newer, e.entry_id
FROM near_rows AS f
JOIN query_table(entries) AS e USING (table_id, entry_m)
WHERE _squared_distance(f.m, f.n, f.k, e.entry_m, e.entry_n, e.entry_k) = f.distance;
