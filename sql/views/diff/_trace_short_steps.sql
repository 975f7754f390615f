-- The first and last steps of traces that have less than 90% of the usual launches, as when a recording stops inside a
-- step. Such a step lowers the average of all. It `is_partial` with at most half of the usual launches. Of only two
-- steps, the longer may be a warm-up, so there the limit is a tenth.
-- DuckDB only: it serves one command.
CREATE VIEW _trace_short_steps AS
WITH steps AS (
    SELECT collection, path, step_id, min(line) AS line, count(*) AS launches
    FROM _trace_launches
    WHERE step_id IS NOT NULL
    GROUP BY collection, path, step_id
),
placed AS (
    SELECT
        collection, path, step_id, line, launches,
        step_id IN (min(step_id) OVER trace, max(step_id) OVER trace) AS is_outer
    FROM steps
    WINDOW trace AS (PARTITION BY collection, path)
),
measured AS (
    SELECT
        collection, path, step_id, line, launches,
        coalesce(min(launches) FILTER (NOT is_outer) OVER trace, max(launches) OVER trace) AS usual,
        CASE WHEN count(*) OVER trace > 2 THEN 0.5 ELSE 0.1 END AS least_share
    FROM placed
    WINDOW trace AS (PARTITION BY collection, path)
)
SELECT collection, path, line, step_id, launches, usual, launches <= least_share * usual AS is_partial
FROM measured
WHERE launches < 0.9 * usual;
