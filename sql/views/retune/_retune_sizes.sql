-- Each size of `measured_scores` (the rows of `_retune_scores`) with its `options`, the solutions that may serve it,
-- fastest first. A size with a `reason` must stay as it is.
--
-- A solution that runs only some calls, such as those with beta = 1, may replace only one with the same restriction.
-- Where a size has several entries for different kinds of solution, each entry keeps its kind.
CREATE MACRO _retune_sizes(measured_scores, min_gain_pct, ignore_stored_scores) AS TABLE
WITH kinds AS MATERIALIZED (
    SELECT file_id, solution_position, assertions, (assertions, ldc_equals_ldd, uses_matrix_instruction) AS kind
    FROM _logic_solution_kinds
    SEMI JOIN query_table(measured_scores) AS s USING (file_id)
),
entries AS (
    SELECT
        e.file_id, e.entry_no, e.line, e.solution_position, e.score, s.assertions, s.kind,
        count(*) OVER (PARTITION BY e.file_id, e.m, e.n, e.batch, e.k, e.ldd, e.ldc, e.lda, e.ldb) > 1 AS has_twin,
        count(*) OVER (PARTITION BY e.file_id, e.m, e.n, e.batch, e.k, e.ldd, e.ldc, e.lda, e.ldb, s.kind) > 1 AS has_rival
    FROM (FROM raw_logic_sizes SEMI JOIN query_table(measured_scores) AS s USING (file_id)) AS e
    LEFT JOIN kinds AS s USING (file_id, solution_position)
),
gathered AS (
    SELECT
        s.file_id, s.size_key, s.entry_no, e.line, s.m, s.n, s.batch, s.k, s.leading_dims, e.has_rival,
        e.solution_position AS old_position,
        e.score AS old_score,
        list({'position': s.solution_position, 'score': s.score} ORDER BY s.score DESC, s.first_result, s.solution_position)
            FILTER (s.score IS NOT NULL AND CASE
                WHEN e.has_twin THEN own.kind IS NOT DISTINCT FROM e.kind
                ELSE own.assertions IN ('', e.assertions)
            END) AS options,
        max(s.score) FILTER (s.solution_position = e.solution_position) AS measured_score,
        max(s.possible_score) FILTER (s.solution_position = e.solution_position) AS possible_score,
        max(s.possible_score) AS best_possible_score,
        measured_score IS NULL AND bool_or(s.has_failed AND s.solution_position IS NOT DISTINCT FROM e.solution_position)
            AS old_has_failed
    FROM query_table(measured_scores) AS s
    JOIN kinds AS own USING (file_id, solution_position)
    LEFT JOIN entries AS e ON e.file_id = s.file_id AND e.entry_no = s.entry_no
    GROUP BY s.file_id, s.size_key, s.entry_no, e.line, s.m, s.n, s.batch, s.k, s.leading_dims, e.has_rival,
        e.solution_position, e.score
),
placed AS (
    SELECT
        g.*, f.path, f.library_type, f.pool, f.ships, g.options[1].score AS best_score,
        max(best_score) OVER (PARTITION BY g.file_id, g.m, g.n, g.batch, g.k) AS best_of_file,
        -- The stored score stands in for a solution that was not measured, unless it is the winner's own figure.
        CASE
            WHEN g.measured_score IS NULL AND NOT g.old_has_failed AND NOT ignore_stored_scores AND g.old_score <> best_score
                AND g.old_score > 0 AND g.old_score < 1e308 AND u.file_id IS NOT NULL
            THEN g.old_score
        END AS stored_score,
        -- Percent of peak, say. A score of 1 or less is a placeholder.
        g.measured_score IS NULL AND NOT g.old_has_failed AND NOT ignore_stored_scores AND u.file_id IS NULL
            AND g.old_score > 1 AND g.old_score <= 100 AND best_score > 100 AS has_other_unit
    FROM gathered AS g
    JOIN _selection_files AS f USING (file_id)
    LEFT JOIN _logic_score_units AS u USING (file_id)
),
sizes_of_pools AS (
    SELECT DISTINCT f.pool, e.m, e.n, e.batch, e.k, e.file_id
    FROM raw_logic_sizes AS e
    JOIN _selection_files AS f USING (file_id)
    WHERE f.ships AND f.pool IN (SELECT pool FROM placed)
),
-- A size that no other file of the pool has is added to one of them: the one with the fastest solution.
wanted AS (
    FROM placed AS p
    ANTI JOIN sizes_of_pools AS o ON p.entry_no IS NULL AND o.file_id <> p.file_id
        AND o.pool = p.pool AND o.m = p.m AND o.n = p.n AND o.batch = p.batch AND o.k = p.k
    QUALIFY entry_no IS NOT NULL OR 1 = rank() OVER (
        PARTITION BY pool, m, n, batch, k ORDER BY ships DESC, best_of_file DESC NULLS LAST, library_type = 'GridBased', path
    )
)
SELECT
    file_id, path, size_key, entry_no, line, m, n, batch, k, leading_dims, old_position, old_score, options, best_score,
    measured_score, old_has_failed,
    coalesce(measured_score, stored_score) AS compared_score,
    best_possible_score > best_score AS has_faster_name,
    CASE
        WHEN options IS NULL AND old_has_failed THEN 'its solution failed, and no other has a usable result'
        WHEN options IS NULL THEN 'no solution that could serve it has a usable result'
        WHEN has_rival THEN 'several entries compete for this size; see `warehouse lint`'
        WHEN entry_no IS NULL AND library_type = 'GridBased'
            THEN 'its fastest solution is in a GridBased file, where a new size would also take the calls around it'
        WHEN measured_score IS NULL AND NOT old_has_failed AND NOT _gains(possible_score, best_score, min_gain_pct)
            THEN 'its solution may be as fast, under an ambiguous name'
        WHEN NOT _gains(stored_score, best_score, min_gain_pct)
            THEN 'its solution was not measured, and no result beats its stored score; --force ignores that score'
        WHEN has_other_unit THEN 'its solution was not measured, and its stored score has an unknown unit; --force ignores that score'
    END AS reason
FROM wanted;
