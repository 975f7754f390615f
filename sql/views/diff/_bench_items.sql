-- How many problems of each benchmark run have a usable result.
CREATE MACRO _bench_items(wanted_collection) AS TABLE
SELECT f.path, count(w.problem_no) AS items
FROM raw_files AS f
LEFT JOIN bench_winners AS w ON w.collection = f.collection AND w.path = f.path
WHERE f.collection = wanted_collection AND f.kind IN ('bench_log', 'bench_output', 'tunableop', 'wide_results')
GROUP BY f.path;
