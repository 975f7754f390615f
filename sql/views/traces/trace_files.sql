-- The traces, and which of them `aggregate` averages together when it is given the whole collection.
-- Grain: one row per (collection, path).
CREATE VIEW trace_files AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    t.layout,  -- The kind of trace: `kernel_details` or `op_summary`.
    -- False for an `op_summary` in a collection that has a `kernel_details`, since both usually hold the same launches.
    t.layout = 'kernel_details' OR min(t.layout) OVER (PARTITION BY f.collection) = 'op_summary' AS pooled
FROM raw_traces AS t
JOIN raw_files AS f ON f.file_id = t.file_id;
