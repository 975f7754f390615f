-- The launches of a collection's pooled traces that have no shapes, by operator. No operator file can hold them.
-- Grain: one row per (collection, category, operator).
CREATE VIEW trace_shapeless_operators AS
SELECT
    collection,  -- The synced folder that holds the traces.
    category,  -- `compute` or `communication`.
    operator,  -- The operator: the trace's column Type; NULL in a level-0 trace.
    count(*) AS launches,  -- The number of launches without shapes.
    round(sum(measured_us), 6) AS total_us,  -- The sum of their durations, in microseconds; NULL if none is known.
    round(avg(measured_us), 6) AS mean_us  -- Their mean duration, in microseconds; NULL if none is known.
FROM _trace_launches
WHERE NOT has_shapes
GROUP BY collection, category, operator;
