-- The rows of `_retune_pairs`, each with the solutions of its logic file that the name fits.
--
-- A tuning job names only the parameters that it varies, so a result's name is seldom the solution's own. A solution
-- fits if it has every token of the name. `MT64x64x16_WGM8` fits both the solution with GSU1 and that with GSU8; such a
-- name has `positions` but no `solution_position`, unless it is exactly the name of one of them.
CREATE MACRO _retune_fits(logic_collection, measured_problems) AS TABLE
WITH pairs AS MATERIALIZED (FROM _retune_pairs(logic_collection, measured_problems)),
asked AS MATERIALIZED (SELECT DISTINCT file_id, name FROM pairs WHERE file_id IS NOT NULL),
name_words AS (SELECT name, unnest(_name_tokens(name)) AS token FROM (SELECT DISTINCT name FROM asked)),
spelled AS MATERIALIZED (
    SELECT
        name, _name_tokens(name)[1] AS tile, flatten(list(_numbered_tokens(token, times))) AS tokens,
        -- The names of one job differ only in their values.
        list_transform(_name_tokens(name), lambda word: _token_capitals(word)) AS job
    FROM (SELECT name, token, count(*) AS times FROM name_words GROUP BY ALL)
    GROUP BY name
),
own AS MATERIALIZED (
    SELECT
        file_id, solution_position, name, kernel_name, custom_kernel_name,
        coalesce('MT' || macro_tile_0 || 'x' || macro_tile_1 || 'x' || depth_u, _name_tokens(name)[1]) AS tile
    FROM raw_logic_solutions
    SEMI JOIN asked USING (file_id)
),
of_same_tile AS MATERIALIZED (FROM own SEMI JOIN spelled USING (tile)),
matches AS (
    SELECT a.file_id, a.name, o.solution_position, false AS is_exact
    FROM asked AS a
    JOIN spelled AS s USING (name)
    JOIN of_same_tile AS o ON o.file_id = a.file_id AND o.tile = s.tile
    JOIN _solution_tokens('of_same_tile') AS t ON t.file_id = o.file_id AND t.solution_position = o.solution_position
    WHERE list_has_all(t.tokens, s.tokens)
    UNION ALL
    SELECT file_id, name, solution_position, true
    FROM asked
    JOIN (SELECT file_id, solution_position, unnest([name, kernel_name, custom_kernel_name]) AS name FROM own)
        USING (file_id, name)
),
fitted AS (
    SELECT
        file_id, name,
        list(DISTINCT solution_position ORDER BY solution_position) AS positions,
        list_distinct(list(solution_position) FILTER (is_exact)) AS exact_positions,
        CASE WHEN len(positions) = 1 THEN positions[1] WHEN len(exact_positions) = 1 THEN exact_positions[1] END AS meant
    FROM matches
    GROUP BY file_id, name
),
named AS MATERIALIZED (
    SELECT p.*, f.positions, f.meant, f.exact_positions IS NOT DISTINCT FROM [f.meant] AS is_exact, s.job
    FROM pairs AS p
    LEFT JOIN fitted AS f USING (file_id, name)
    LEFT JOIN spelled AS s USING (name)
),
-- What the names of a job leave out had one value in that job. If they fit five solutions with GSU1 and one with GSU16,
-- that one was not measured. Without a majority, none is sure.
left_out AS (
    SELECT n.results_file_id, n.setup_id, n.job, n.file_id, n.name, o.token, _token_capitals(o.token) AS capitals
    FROM (SELECT *, unnest(positions) AS solution_position FROM named WHERE NOT is_exact) AS n
    JOIN (SELECT file_id, solution_position, unnest(_name_tokens(name)) AS token FROM of_same_tile) AS o
        USING (file_id, solution_position)
    WHERE capitals <> '' AND NOT list_contains(n.job, capitals)
),
votes AS (
    SELECT results_file_id, setup_id, job, capitals, token, count(DISTINCT name) AS fits
    FROM left_out
    GROUP BY results_file_id, setup_id, job, capitals, token
    QUALIFY count(*) OVER (PARTITION BY results_file_id, setup_id, job, capitals ORDER BY fits DESC) > 1
),
outvoted AS (
    SELECT results_file_id, setup_id, file_id, name, min(token) AS odd_token
    FROM left_out
    SEMI JOIN votes USING (results_file_id, setup_id, job, token)
    GROUP BY ALL
)
SELECT
    results_file_id, setup_id, solution_id, line, name, refusal, needs_device, file_id, positions,
    CASE
        WHEN meant IS NULL OR is_exact THEN NULL
        -- Two names of one job are two solutions, although tokens such as AFEM1_AFEM8 and AFEM8_AFEM1 are the same.
        WHEN count(*) OVER (PARTITION BY results_file_id, setup_id, file_id, meant, job) > 1 THEN 'so does another name'
        ELSE 'that has ' || odd_token || ', unlike others that this file measured'
    END AS doubt,
    CASE WHEN doubt IS NULL THEN meant END AS solution_position
FROM named
LEFT JOIN outvoted USING (results_file_id, setup_id, file_id, name);
