-- The solutions that `warehouse retune --max-loss` keeps and drops. It takes the name of a table or CTE with the rows of
-- `logic_retune`: `WITH r AS (FROM logic_retune('a', 'b', max_loss_pct := 2)) FROM logic_retune_solutions('a', 'r')`.
-- Grain: one row per solution of a logic file in which a size was retuned.
CREATE MACRO logic_retune_solutions(logic_collection, retuned_sizes) AS TABLE
WITH decided AS MATERIALIZED (
    SELECT f.file_id, r.path, r.entry_no, r.solution_position
    FROM query_table(retuned_sizes) AS r
    JOIN raw_files AS f ON f.collection = logic_collection AND f.path = r.path
    WHERE r.outcome <> 'skipped'
),
used AS (
    SELECT file_id, solution_position FROM decided
    UNION
    SELECT file_id, solution_position FROM _logic_solution_uses ANTI JOIN decided USING (file_id, entry_no)
)
SELECT
    f.path,  -- The logic file, relative to its collection.
    s.solution_position,  -- Place in the file's list of solutions, from 0.
    s.name AS solution_name,  -- The name of the solution, from its key `SolutionNameMin`.
    s.kernel_name,  -- The name of its kernel, from `KernelNameMin`. Solutions that differ only in launch parameters share a kernel.
    u.file_id IS NOT NULL AS is_used  -- Whether anything still names the solution. `--max-loss` drops the others.
FROM raw_logic_solutions AS s
JOIN (SELECT DISTINCT file_id, path FROM decided) AS f USING (file_id)
LEFT JOIN used AS u USING (file_id, solution_position)
UNION ALL
-- In every column, so that a filter does not remove the check.
SELECT fault, CAST(fault AS INTEGER), fault, fault, CAST(fault AS BOOLEAN) FROM _unknown_collections([logic_collection]);
