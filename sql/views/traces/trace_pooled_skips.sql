-- The launches of a collection's pooled traces that `aggregate` skips.
-- Grain: one row per (collection, reason).
CREATE VIEW trace_pooled_skips AS
WITH skips AS (
    SELECT file_id, skipped, measured_us FROM _trace_kernels WHERE skipped IS NOT NULL
    UNION ALL
    SELECT file_id, 'ragged row', NULL FROM raw_trace_ragged
)
SELECT
    f.collection,  -- The synced folder that holds the traces.
    s.skipped AS reason,  -- `no type`, `no shapes`, `no duration`, or `ragged row` (too few or too many cells).
    count(*) AS launches,  -- The number of launches that are skipped.
    round(sum(s.measured_us), 6) AS total_us  -- The sum of their durations, in microseconds; NULL if none is known.
FROM skips AS s
JOIN raw_files AS f ON f.file_id = s.file_id
JOIN trace_files AS t ON t.collection = f.collection AND t.path = f.path AND t.pooled
GROUP BY f.collection, s.skipped;
