-- Few solutions that together serve every size. `allowed_pairs` has file_id, size_key, solution_position and loss_pct
-- for each solution that may serve a size.
--
-- The smallest such set is too costly to find, so this is the greedy rule: keep a solution that is a size's only choice,
-- then the one that serves the most open sizes, and so on. One round takes every solution that is the first choice of
-- all its open sizes, which gives the same set in a few rounds. Last, a solution goes if the others serve all its sizes.
--
--   size 1: A B    size 2: B C    size 3: C    C is size 3's only choice, and serves 2. Then A or B, whichever loses less.
CREATE MACRO _fewest_solutions(allowed_pairs) AS TABLE
WITH RECURSIVE rounds AS (
    SELECT file_id, size_key, solution_position, loss_pct, false AS is_taken FROM query_table(allowed_pairs)
    UNION ALL
    SELECT file_id, size_key, solution_position, loss_pct, is_first AS is_taken
    FROM (
        SELECT *, bool_and(merit = best_merit) OVER (PARTITION BY file_id, solution_position) AS is_first
        FROM (
            SELECT *, max(merit) OVER (PARTITION BY file_id, size_key) AS best_merit
            FROM (
                SELECT
                    *,
                    -- Whole numbers add up to the same in any order.
                    (bool_or(choices = 1) OVER own, count(*) OVER own, -sum(CAST(loss_pct * 1e6 AS BIGINT)) OVER own,
                        -solution_position) AS merit
                FROM (SELECT *, count(*) OVER (PARTITION BY file_id, size_key) AS choices FROM rounds WHERE NOT is_taken)
                WINDOW own AS (PARTITION BY file_id, solution_position)
            )
        )
    )
    QUALIFY is_first OR NOT bool_or(is_first) OVER (PARTITION BY file_id, size_key)
),
taken AS MATERIALIZED (SELECT DISTINCT file_id, solution_position FROM rounds WHERE is_taken),
-- Of two spare solutions that share a size, only one may go in a round.
thinning AS (
    SELECT file_id, size_key, solution_position, false AS goes
    FROM query_table(allowed_pairs)
    SEMI JOIN taken USING (file_id, solution_position)
    UNION ALL
    SELECT
        file_id, size_key, solution_position,
        bool_and(solution_position IS NOT DISTINCT FROM last_spare) OVER (PARTITION BY file_id, solution_position) AS goes
    FROM (
        SELECT *, max(CASE WHEN is_spare THEN solution_position END) OVER (PARTITION BY file_id, size_key) AS last_spare
        FROM (
            SELECT * EXCLUDE (goes), bool_and(choices > 1) OVER (PARTITION BY file_id, solution_position) AS is_spare
            FROM (SELECT *, count(*) OVER (PARTITION BY file_id, size_key) AS choices FROM thinning WHERE NOT goes)
        )
    )
    QUALIFY bool_or(is_spare) OVER (PARTITION BY file_id)
)
SELECT file_id, solution_position
FROM taken
ANTI JOIN (FROM thinning WHERE goes) AS gone USING (file_id, solution_position);
