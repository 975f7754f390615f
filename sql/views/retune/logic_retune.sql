-- What `warehouse retune` does with each measured size: `FROM logic_retune('logic', 'results', max_loss_pct := 2)`.
-- Grain: one row per entry, or size without an entry, on which a name that fits a solution was measured.
CREATE MACRO logic_retune(
    logic_collection, results_collection,
    min_gain_pct := 2, max_loss_pct := NULL, ignore_stored_scores := false, on_arch := NULL, on_cu_count := NULL
) AS TABLE
WITH retune_problems AS MATERIALIZED (
    FROM _retune_problems(results_collection, on_arch, on_cu_count)
    UNION ALL BY NAME
    SELECT fault AS results_path FROM _unknown_collections([logic_collection, results_collection])
),
retune_fits AS MATERIALIZED (FROM _retune_fits(logic_collection, 'retune_problems')),
retune_scores AS MATERIALIZED (FROM _retune_scores('retune_problems', 'retune_fits')),
retune_sizes AS MATERIALIZED (FROM _retune_sizes('retune_scores', min_gain_pct, ignore_stored_scores))
SELECT
    path,  -- The logic file, relative to its collection.
    entry_no,  -- Place in the file's table, from 1; NULL for a size that the file lacks.
    line,  -- The line where the entry starts.
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k,  -- The summed dimension.
    ldd,  -- Leading dimension of D, if the entry has one.
    ldc,  -- Leading dimension of C, if the entry has one.
    lda,  -- Leading dimension of A, if the entry has one.
    ldb,  -- Leading dimension of B, if the entry has one.
    outcome,  -- `repointed`, `rescored` (only its score changes), `added`, `kept`, or `skipped` for a `reason`.
    old_solution_position,  -- The entry's solution before.
    old_score,  -- The entry's score before.
    solution_position,  -- Its solution afterwards, by the place that it has in the file before any is dropped.
    solution_name,  -- The name of that solution.
    score,  -- Its score afterwards.
    gain_pct,  -- How much faster that solution is than the old one; by the stored score if the old one was not measured.
    loss_pct,  -- How much slower that solution is than the fastest that was measured and could serve the size.
    reason  -- Why the size was skipped, or what else a user should know about it.
FROM _retune_entries('retune_sizes', min_gain_pct, max_loss_pct);
