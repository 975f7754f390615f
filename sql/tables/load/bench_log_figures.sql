-- Warn of figures that are not numbers. Once for a log, not for each part: it scans all rows loaded so far.
SELECT
    line,
    'warning',
    'row not usable: time-us is ' || left(time_text, 30) || ' and gflops is ' || left(score_text, 30)
        || '; write plain numbers'
FROM raw_bench_results
WHERE file_id = $file_id
    AND (time_us IS NULL OR score IS NULL) AND trim(time_text) <> '' AND trim(score_text) <> ''
ORDER BY line
LIMIT 100;
