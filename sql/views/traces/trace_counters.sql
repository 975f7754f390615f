-- The mean of each hardware counter over the launches of a row of `trace_operators`.
-- Grain: one row per (collection, path, group_no, counter).
CREATE VIEW trace_counters AS
SELECT
    collection,  -- The synced folder that holds the trace.
    path,  -- The trace, relative to its collection.
    group_no,  -- The row of `trace_operators`.
    operator,  -- The operator: the trace's column Type.
    counter,  -- The hardware counter: a column of the trace, such as `aic_mac_ratio`.
    mean  -- The mean of the counter's cells that hold a number; NULL if none does.
FROM _trace_counter_means(false);
