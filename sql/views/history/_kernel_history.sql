-- The rows of `logic_history` in which a size gets or loses a solution or kernel of this name. A commit that adds or
-- removes the solution itself, and changes none of its sizes, has one row without a size.
CREATE MACRO _kernel_history(wanted) AS TABLE
WITH of_sizes AS MATERIALIZED (
    FROM logic_history WHERE wanted IN (solution_name, kernel_name, old_solution_name, old_kernel_name)
),
holders AS (
    SELECT blob_id, min(name) AS name FROM raw_history_solutions WHERE wanted IN (name, kernel_name) GROUP BY blob_id
)
SELECT
    repository, commit, commit_no, date, author, subject, path, old_path, m, n, batch, k, change, solution_name, score,
    old_solution_name, old_score
FROM of_sizes
UNION ALL BY NAME
SELECT
    c.repository, c.commit, c.commit_no, c.date, c.author, c.subject, c.path, c.old_path,
    CASE WHEN a.blob_id IS NULL THEN 'added' ELSE 'removed' END AS change,
    coalesce(b.name, a.name) AS solution_name
FROM _history_steps AS c
ANTI JOIN of_sizes USING (repository, commit, path)
LEFT JOIN holders AS a ON a.blob_id = c.old_id
LEFT JOIN holders AS b ON b.blob_id = c.new_id
WHERE (a.blob_id IS NULL) <> (b.blob_id IS NULL);
