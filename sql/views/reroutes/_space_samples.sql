-- Sizes that stand for the space between the entries of each table. `entries` has `table_id`, m, n, batch and k,
-- `is_euclidean`, and `differs` for an entry that only one side has.
--
-- 1,000 points are spread evenly, on a log scale, from the least to the largest m, n and k. Above 64 they are multiples
-- of 8, as most real sizes are. The points are the same in every run, and `weight` counts those that fall on one size.
-- An edit can move less space than they cover, or space beyond them. So sizes on both sides of the entries that differ
-- are added, with no weight. A grid's M catches every n and k, so there a few of the points are also moved to that M.
-- In a Euclidean table every size meets every entry, so one of over 1,000 entries gets a fifth of the sizes.
CREATE MACRO _space_samples(entries) AS TABLE
WITH bounds AS (
    SELECT
        table_id, min(batch) AS batch,
        CASE WHEN bool_or(is_euclidean) AND count(*) > 1000 THEN 200 ELSE 1000 END AS point_count,
        [greatest(min(m), 1), greatest(min(n), 1), greatest(min(k), 1)] AS low,
        [greatest(max(m), 1), greatest(max(n), 1), greatest(max(k), 1)] AS high
    FROM query_table(entries)
    GROUP BY table_id
),
spread AS (
    SELECT
        table_id, batch, i,
        list_transform(
            -- Steps of 1/g, 1/g^2 and 1/g^3, where g^4 = g + 1, fill a cube more evenly than random numbers do.
            list_transform([1, 2, 3], lambda d: low[d] * (high[d] / low[d]) ** ((0.5 + i / 1.2207440846 ** d) % 1)),
            lambda x: TRY_CAST(CASE WHEN x > 64 THEN 8 * round(x / 8) ELSE round(x) END AS BIGINT)
        ) AS point
    FROM bounds, range(1000) AS points (i)
    WHERE i < point_count
),
edited_entries AS (
    SELECT e.*
    FROM query_table(entries) AS e
    JOIN (SELECT table_id, point_count FROM bounds) USING (table_id)
    WHERE differs
    QUALIFY row_number() OVER (PARTITION BY table_id ORDER BY m, n, batch, k) <= point_count / 10
),
sampled AS (
    SELECT table_id, point[1] AS m, point[2] AS n, batch, point[3] AS k, 1 AS weight FROM spread
    UNION ALL
    SELECT table_id, m + side * step_m, n + side * step_n, batch, k + side * step_k, 0
    FROM edited_entries,
        (VALUES (1, 0, 0), (8, 0, 0), (0, 1, 0), (0, 8, 0), (0, 0, 64)) AS steps (step_m, step_n, step_k),
        (VALUES (-1), (1)) AS sides (side)
    WHERE greatest(m, n, k) < 2 ** 62
    UNION ALL
    SELECT table_id, e.m, s.point[2], e.batch, s.point[3], 0
    FROM edited_entries AS e JOIN spread AS s USING (table_id)
    WHERE s.i < 8 AND NOT e.is_euclidean
)
SELECT table_id, m, n, batch, k, CAST(sum(weight) AS BIGINT) AS weight
FROM sampled
ANTI JOIN query_table(entries) USING (table_id, m, n, batch, k)
WHERE m > 0 AND n > 0 AND k > 0
GROUP BY table_id, m, n, batch, k;
