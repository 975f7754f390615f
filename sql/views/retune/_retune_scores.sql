-- What the results say of each solution on each size, in the logic files that they may retune.
-- A size is an entry or, with a NULL `entry_no`, a size that the file lacks. `size_key` identifies both.
--
-- `score` is the median over the results files and problems, and NULL if the solution may not win. One wrong answer bars
-- a solution from the size, whatever its other runs gave. `possible_score` is the best of the names that fit this
-- solution and others too.
CREATE MACRO _retune_scores(measured_problems, name_fits) AS TABLE
WITH fitting AS MATERIALIZED (
    SELECT
        results_file_id, setup_id, solution_id, file_id, solution_position IS NOT NULL AS is_sure,
        unnest(CASE WHEN solution_position IS NULL THEN positions ELSE [solution_position] END) AS solution_position
    FROM query_table(name_fits)
),
runs AS (
    SELECT
        file_id AS results_file_id, problem_id, solution_id, min(result_id) AS result_id,
        bool_or(coalesce(exclusion = validation, false)) AS is_wrong,
        bool_or(exclusion IS NOT NULL AND exclusion NOT IN ('skipped', 'no validation')) AS has_failed
    FROM _bench_runs AS r
    SEMI JOIN fitting AS f ON f.results_file_id = r.file_id AND f.solution_id = r.solution_id
    GROUP BY ALL
),
with_leading_dims AS (SELECT DISTINCT file_id FROM raw_logic_sizes WHERE ldd IS NOT NULL),
placed AS (
    SELECT
        p.results_file_id, p.problem_id, p.setup_id, p.results_path, f.file_id, e.entry_no, p.m, p.n, p.batch, p.k,
        CASE
            WHEN e.entry_no IS NOT NULL THEN [e.ldd, e.ldc, e.lda, e.ldb]
            WHEN w.file_id IS NOT NULL AND list_count([p.ldd, p.ldc, p.lda, p.ldb]) = 4 THEN [p.ldd, p.ldc, p.lda, p.ldb]
        END AS leading_dims,
        coalesce(CAST(e.entry_no AS VARCHAR), concat_ws(',', p.m, p.n, p.batch, p.k, leading_dims)) AS size_key
    FROM query_table(measured_problems) AS p
    JOIN (SELECT DISTINCT results_file_id, setup_id, file_id FROM query_table(name_fits) WHERE file_id IS NOT NULL) AS f
        USING (results_file_id, setup_id)
    LEFT JOIN with_leading_dims AS w ON w.file_id = f.file_id
    LEFT JOIN raw_logic_sizes AS e ON e.file_id = f.file_id AND e.m = p.m AND e.n = p.n AND e.batch = p.batch AND e.k = p.k
        AND coalesce(e.ldd = p.ldd, true) AND coalesce(e.ldc = p.ldc, true)
        AND coalesce(e.lda = p.lda, true) AND coalesce(e.ldb = p.ldb, true)
)
SELECT
    p.file_id, p.size_key, p.entry_no, p.m, p.n, p.batch, p.k, p.leading_dims, f.solution_position,
    CASE WHEN NOT bool_or(r.is_wrong) THEN quantile_disc(m.score, 0.5) FILTER (f.is_sure) END AS score,
    max(m.score) FILTER (NOT f.is_sure) AS possible_score,
    bool_or(r.has_failed AND f.is_sure) AS has_failed,
    min((p.results_path, r.result_id)) AS first_result
FROM placed AS p
JOIN runs AS r USING (results_file_id, problem_id)
JOIN fitting AS f USING (results_file_id, setup_id, solution_id, file_id)
LEFT JOIN _bench_medians AS m ON m.file_id = r.results_file_id AND m.problem_id = r.problem_id AND m.solution_id = r.solution_id
GROUP BY p.file_id, p.size_key, p.entry_no, p.m, p.n, p.batch, p.k, p.leading_dims, f.solution_position;
