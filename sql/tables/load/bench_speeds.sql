-- Where a file gives only the time or only the GFLOPS of a run, derive the other.
UPDATE raw_bench_results AS r
SET time_us = coalesce(r.time_us, p.flops / r.score / 1000), score = coalesce(r.score, p.flops / r.time_us / 1000)
FROM (
    SELECT file_id, problem_id, _bench_flops(dtype, sizes) AS flops
    FROM raw_bench_problems
    WHERE file_id IN (SELECT unnest($each_file_id))
) AS p
WHERE r.file_id = p.file_id AND r.problem_id = p.problem_id AND NOT r.per_cu
    AND (r.time_us IS NULL AND r.score > 0 OR r.score IS NULL AND r.time_us <> 0);
