-- Whose value each edited parameter gets. Two different tunings of one solution conflict even if their keys differ,
-- because nobody has built the kernel that has both.
-- DuckDB only: it serves one command.
CREATE VIEW _three_way_parameters AS
WITH decided AS (
    SELECT
        solution_id, parameter, bool_or(is_tuning) AS is_tuning,
        _three_way_winner(
            NULL, max(new_text) FILTER (WHERE side = 'ours'), max(new_text) FILTER (WHERE side = 'theirs')
        ) AS winner
    FROM _three_way_edits
    GROUP BY solution_id, parameter
)
SELECT
    solution_id, parameter,
    CASE
        WHEN is_tuning AND bool_or(is_tuning AND winner = 'ours') OVER one AND bool_or(is_tuning AND winner = 'theirs') OVER one
        THEN 'conflict'
        ELSE winner
    END AS winner
FROM decided
WHERE winner <> 'both'
WINDOW one AS (PARTITION BY solution_id);
