-- `logic_retune`, from the rows of `_retune_sizes`.
CREATE MACRO _retune_entries(measured_sizes, min_gain_pct, max_loss_pct) AS TABLE
WITH offered AS (
    SELECT
        file_id, size_key, best_score, old_position,
        unnest(options).position AS solution_position, unnest(options).score AS score, generate_subscripts(options, 1) AS place
    FROM query_table(measured_sizes)
    WHERE reason IS NULL
),
allowed AS MATERIALIZED (
    SELECT *, round(100 * (1 - score / best_score), 9) AS loss_pct FROM offered WHERE loss_pct <= coalesce(max_loss_pct, 100)
),
-- An entry that was not measured, or must stay, leaves no choice. Nor does a tree that names a solution.
needs AS MATERIALIZED (
    SELECT file_id, size_key, solution_position, loss_pct FROM allowed WHERE max_loss_pct IS NOT NULL
    UNION ALL
    SELECT DISTINCT u.file_id, 'solution ' || u.solution_position, u.solution_position, 0
    FROM _logic_solution_uses AS u
    SEMI JOIN allowed USING (file_id)
    ANTI JOIN allowed AS a ON a.file_id = u.file_id AND a.size_key = CAST(u.entry_no AS VARCHAR)
    WHERE max_loss_pct IS NOT NULL
),
available AS (
    FROM allowed WHERE max_loss_pct IS NULL
    UNION ALL
    FROM allowed SEMI JOIN _fewest_solutions('needs') AS kept USING (file_id, solution_position)
),
chosen AS (
    SELECT file_id, size_key, solution_position, score, loss_pct
    FROM (SELECT *, max(score) OVER (PARTITION BY file_id, size_key) AS best_available FROM available)
    QUALIFY row_number() OVER (
        PARTITION BY file_id, size_key
        ORDER BY (solution_position IS NOT DISTINCT FROM old_position AND NOT _gains(score, best_available, min_gain_pct)) DESC, place
    ) = 1
),
decided AS (
    SELECT
        s.*, c.solution_position AS new_position, c.score AS new_score, c.loss_pct,
        CASE
            WHEN s.reason IS NOT NULL THEN 'skipped'
            WHEN s.entry_no IS NULL THEN 'added'
            WHEN c.solution_position <> s.old_position THEN 'repointed'
            WHEN c.score <> s.old_score
                AND NOT abs(round(100 * (s.old_score / c.score - 1), 9)) < min_gain_pct THEN 'rescored'
            ELSE 'kept'
        END AS outcome
    FROM query_table(measured_sizes) AS s
    LEFT JOIN chosen AS c USING (file_id, size_key)
)
SELECT
    d.path, d.entry_no, d.line, d.m, d.n, d.batch, d.k,
    d.leading_dims[1] AS ldd, d.leading_dims[2] AS ldc, d.leading_dims[3] AS lda, d.leading_dims[4] AS ldb,
    d.outcome,
    d.old_position AS old_solution_position,
    d.old_score,
    coalesce(d.new_position, d.old_position) AS solution_position,
    s.name AS solution_name,
    CASE WHEN d.outcome IN ('skipped', 'kept') THEN d.old_score ELSE d.new_score END AS score,
    round(100 * (d.new_score / d.compared_score - 1), 9) AS gain_pct,
    d.loss_pct,
    coalesce(d.reason, CASE
        WHEN d.old_has_failed THEN 'its old solution failed'
        WHEN d.has_faster_name THEN 'a faster result has an ambiguous name'
    END) AS reason
FROM decided AS d
LEFT JOIN raw_logic_solutions AS s ON s.file_id = d.file_id AND s.solution_position = coalesce(d.new_position, d.old_position);
