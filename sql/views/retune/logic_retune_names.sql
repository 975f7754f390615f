-- Which solution `warehouse retune` takes each name in the results for: `FROM logic_retune_names('logic', 'results')`.
-- Grain: one row per name of a results file and logic file in which it fits; one row without a path if there is none.
CREATE MACRO logic_retune_names(logic_collection, results_collection, on_arch := NULL, on_cu_count := NULL) AS TABLE
WITH retune_problems AS MATERIALIZED (FROM _retune_problems(results_collection, on_arch, on_cu_count)),
retune_fits AS MATERIALIZED (FROM _retune_fits(logic_collection, 'retune_problems'))
SELECT
    results_path,  -- The results file, relative to its collection.
    line,  -- The line of the name's first result.
    name,  -- The solution's name in the results.
    path,  -- The logic file in which it fits, relative to its collection.
    solution_position,  -- The solution that gets its results; NULL if they are not used.
    fitting_solutions,  -- How many solutions of the logic file have every token of the name.
    -- `fits`, `ambiguous`, `unknown` (it fits none), `refused` (another device or problem type) or `unknown_device`.
    outcome,
    message  -- What a user should know about it; NULL if it simply fits.
FROM (
    FROM _retune_names('retune_fits')
    UNION ALL BY NAME
    -- In every column that a query may filter, so that the filter does not remove the check.
    SELECT fault AS results_path, fault AS name, fault AS path, fault AS outcome, fault AS message
    FROM _unknown_collections([logic_collection, results_collection])
);
