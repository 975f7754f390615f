-- The libraries whose scores have a known unit. A file does not say whether its scores were turned into percent of
-- peak, or are placeholders; only a finite score above 100 rules both out.
CREATE VIEW _logic_score_units AS
SELECT file_id, CASE WHEN perf_metric = 'CUEfficiency' THEN 'gflops_per_cu' ELSE 'gflops' END AS score_unit
FROM raw_logic_libraries
WHERE file_id IN (
    SELECT file_id FROM raw_logic_sizes WHERE score > 100 AND score < 1e308
    UNION
    SELECT file_id FROM raw_logic_ranges WHERE score > 100 AND score < 1e308
);
