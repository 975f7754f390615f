-- Warn of figures that are not numbers. Once for a log, not for each part: it scans all rows loaded so far.
SELECT
    file_id,
    line,
    'warning',
    'row not usable: time-us is ' || left(time_text, 30) || ' and gflops is ' || left(score_text, 30)
        || '; write plain numbers'
FROM raw_bench_results
WHERE file_id IN (SELECT unnest($each_file_id))
    AND (time_us IS NULL OR score IS NULL) AND trim(time_text) <> '' AND trim(score_text) <> ''
QUALIFY row_number() OVER (PARTITION BY file_id ORDER BY line) <= 100
ORDER BY line;
