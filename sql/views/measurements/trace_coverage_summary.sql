-- The totals of `trace_coverage`. Communication is counted apart from compute.
-- Grain: one row per (collection, profile_collection, category, status).
CREATE VIEW trace_coverage_summary AS
SELECT
    collection,  -- The synced folder that holds the traces.
    profile_collection,  -- The synced folder that holds the operator files.
    category,  -- `compute` or `communication`.
    status,  -- `measured`, `waiting` (a row without a measurement), `no row`, `no file` or `no shapes`.
    count(case_no) AS cases,  -- The number of cases; 0 for the launches without shapes.
    CAST(sum(launches) AS BIGINT) AS launches,  -- The number of launches.
    round(sum(total_us), 6) AS total_us,  -- The sum of their durations, in microseconds.
    round(sum(time_pct), 3) AS time_pct,  -- Their share of the time of all launches, in percent.
    round(sum(category_pct), 3) AS category_pct  -- Their share of the time of their category, in percent.
FROM trace_coverage
GROUP BY collection, profile_collection, category, status;
