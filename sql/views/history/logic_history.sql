-- What each git commit did to each size of a logic file. The command `history` reads the commits.
-- Grain: one row per (repository, commit, path, m, n, batch, k).
-- A size can have entries for several leading dimensions or restrictions. The best of each counts, and the row shows
-- the best of those that changed.
-- DuckDB only: it compares lists.
CREATE VIEW logic_history AS
WITH best AS (
    SELECT e.blob_id, e.m, e.n, e.batch, e.k, e.entry_no, e.line, e.solution_position, e.score, s.fingerprint
    FROM raw_history_sizes AS e
    LEFT JOIN raw_history_solutions AS s USING (blob_id, solution_position)
    QUALIFY row_number() OVER (
        PARTITION BY e.blob_id, e.m, e.n, e.batch, e.k, e.more_indices, e.ldd, e.ldc, e.lda, e.ldb, s.restrictions
        ORDER BY isnan(e.score), e.score DESC, e.entry_no
    ) = 1
),
tuned AS (
    SELECT
        blob_id, m, n, batch, k,
        list_sort(list_distinct(list(fingerprint))) AS fingerprints,
        list_sort(list_distinct(list(score))) AS scores,
        list(concat(fingerprint, ' ', score)) AS choices,
        list(struct_pack(worse := -score, entry_no, line, solution_position, score, choice := concat(fingerprint, ' ', score)))
            AS entries
    FROM best
    GROUP BY blob_id, m, n, batch, k
),
olds AS (
    SELECT c.repository, c.commit, c.path, t.m, t.n, t.batch, t.k, t.fingerprints, t.scores, t.choices, t.entries
    FROM _history_steps AS c JOIN tuned AS t ON t.blob_id = c.old_id
),
news AS (
    SELECT c.repository, c.commit, c.path, t.m, t.n, t.batch, t.k, t.fingerprints, t.scores, t.choices, t.entries
    FROM _history_steps AS c JOIN tuned AS t ON t.blob_id = c.new_id
),
judged AS (
    SELECT
        repository, commit, path, m, n, batch, k,
        coalesce(list_min(list_filter(a.entries, lambda e: NOT list_contains(b.choices, e.choice))), list_min(a.entries)) AS was,
        coalesce(list_min(list_filter(b.entries, lambda e: NOT list_contains(a.choices, e.choice))), list_min(b.entries)) AS became,
        CASE
            WHEN a.scores IS NULL THEN 'added'
            WHEN b.scores IS NULL THEN 'removed'
            WHEN a.fingerprints <> b.fingerprints THEN 'retuned'
            WHEN a.scores <> b.scores THEN 'rescored'
        END AS change
    FROM olds AS a
    FULL JOIN news AS b USING (repository, commit, path, m, n, batch, k)
)
SELECT
    o.collection,  -- The innermost synced collection whose folder holds the file; NULL if there is none.
    c.repository,  -- The top folder of the git repository.
    c.commit,  -- The commit's full hash.
    c.commit_no,  -- The commit's place in the line of first parents; the oldest is 1.
    c.date,  -- When it was committed, in UTC.
    c.author,  -- The name of the commit's author.
    c.subject,  -- The first line of the commit's message.
    c.path,  -- The logic file, from the top of the repository.
    c.old_path,  -- The file's earlier path, if this commit renamed it.
    (j.became).line AS line,  -- The line of the entry after the commit; NULL if it was removed.
    j.m,  -- Rows of the result.
    j.n,  -- Columns of the result.
    j.batch,  -- Batch count.
    j.k,  -- The summed dimension.
    j.change,  -- `added`, `removed`, `retuned` (the solution's parameters differ) or `rescored` (only the score does).
    -- The solution after the commit; for a removed size, the one that it had.
    CASE WHEN j.change = 'removed' THEN a.name ELSE b.name END AS solution_name,
    -- The kernel after the commit; for a removed size, the one that it had.
    CASE WHEN j.change = 'removed' THEN a.kernel_name ELSE b.kernel_name END AS kernel_name,
    -- The score after the commit, as the file writes it; for a removed size, the one that it had. 0 is no measurement.
    coalesce((j.became).score, (j.was).score) AS score,
    a.name AS old_solution_name,  -- The solution before the commit; NULL for an added size.
    a.kernel_name AS old_kernel_name,  -- The kernel before the commit; NULL for an added size.
    (j.was).score AS old_score  -- The score before the commit; NULL for an added size.
FROM judged AS j
JOIN _history_steps AS c USING (repository, commit, path)
LEFT JOIN _history_owners AS o ON o.repository = c.repository AND o.path = c.path
LEFT JOIN raw_history_solutions AS a ON a.blob_id = c.old_id AND a.solution_position = (j.was).solution_position
LEFT JOIN raw_history_solutions AS b ON b.blob_id = c.new_id AND b.solution_position = (j.became).solution_position
WHERE j.change IS NOT NULL;
