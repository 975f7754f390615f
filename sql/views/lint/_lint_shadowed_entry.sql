-- An entry's own size gets another kernel from the file's table, or none. Which of several entries of one size wins is
-- the subject of other rules.
CREATE VIEW _lint_shadowed_entry AS
WITH own_sizes AS MATERIALIZED (SELECT COLUMNS('.*') FROM _sizes_at_risk),
own_files AS (
    SELECT DISTINCT search_id, 1 AS table_no, search_id AS file_id, NULL AS refusal FROM own_sizes
),
outcomes AS (
    SELECT
        e.file_id, e.line, e.entry_no, e.solution_position, e.m, e.n, e.batch, e.k,
        r.line AS winner_line, r.solution_position AS winner_position, r.method, r.skipped_line, r.skipped_because,
        concat_ws(', ', r.entry_m, r.entry_n, r.entry_batch, r.entry_k) AS winner_size,
        (r.entry_m, r.entry_n, r.entry_k) = (e.m, e.n, e.k) AS same_but_for_batch,
        bool_or(own.fingerprint = winner.fingerprint) OVER same_size AS keeps_its_kernel,
        -- A winner that asserts alpha, beta or C = D leaves the other calls of the size to the entry.
        (TRY_CAST(winner.assert_alpha AS DOUBLE) IS NOT NULL AND winner.assert_alpha IS DISTINCT FROM own.assert_alpha)
            OR (TRY_CAST(winner.assert_beta AS DOUBLE) IS NOT NULL AND winner.assert_beta IS DISTINCT FROM own.assert_beta)
            OR (winner.assert_c_equals_d AND NOT own.assert_c_equals_d) AS wins_some_calls,
        -- A solution that asserts a stride serves calls with leading dimensions that the entry does not state.
        e.lda IS NULL AND r.skipped_because LIKE 'needs AssertStride%' AS serves_other_strides,
        (e.lda, e.ldb, e.ldc, e.ldd) IS NOT DISTINCT FROM (s.lda, s.ldb, s.ldc, s.ldd) AS is_own_call
    FROM _search('own_sizes', 'own_files', true) AS r
    JOIN own_sizes AS s USING (size_id)
    JOIN raw_logic_sizes AS e ON e.file_id = s.search_id AND e.m = s.m AND e.n = s.n AND e.batch = s.batch AND e.k = s.k
    JOIN raw_logic_solutions AS own ON own.file_id = e.file_id AND own.solution_position = e.solution_position
    LEFT JOIN raw_logic_solutions AS winner ON winner.file_id = r.file_id AND winner.solution_position = r.solution_position
    WINDOW same_size AS (PARTITION BY r.size_id)
)
SELECT
    'warning' AS severity, false AS has_fix, file_id, line, entry_no, solution_position,
    concat(
        '[', concat_ws(', ', m, n, batch, k), '] never selects this entry: ',
        CASE
            WHEN winner_line IS NULL THEN 'no entry of this file answers'
            ELSE concat('[', winner_size, '] on line ', winner_line, ' wins')
        END,
        CASE
            WHEN skipped_line = line THEN ', because the entry''s own solution ' || skipped_because
            WHEN method = 'nearest' AND same_but_for_batch THEN ', because a Euclidean table ignores the batch'
            WHEN skipped_line IS NOT NULL THEN concat(', because the solution of line ', skipped_line, ' ', skipped_because)
            WHEN method IN ('grid', 'kd_tree') AND batch > 1 THEN ', because a grid folds the batch into m or n'
        END
    ) AS message
FROM outcomes
WHERE is_own_call AND keeps_its_kernel IS NOT true AND wins_some_calls IS NOT true
    AND serves_other_strides IS NOT true;
