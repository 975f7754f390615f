-- The parameters and names that a side changed in a solution of the base. `new_text` is JSON, or `absent`.
-- A change `is_tuning` unless it is of a name, or the side changed that key in most of its solutions.
-- DuckDB only: it serves one command.
CREATE VIEW _three_way_edits AS
WITH pairs AS MATERIALIZED (
    SELECT
        b.side, solution_id, a.file_id AS old_file_id, a.solution_position AS old_position,
        b.file_id AS new_file_id, b.solution_position AS new_position,
        count(*) OVER (PARTITION BY b.side) AS shared_solutions
    FROM _three_way_solutions AS a
    JOIN _three_way_solutions AS b USING (solution_id, is_first)
    WHERE is_first AND a.side = 'base' AND b.side <> 'base'
),
texts AS MATERIALIZED (
    SELECT p.side, p.solution_id, p.shared_solutions, a.parameters AS old_json, b.parameters AS new_json
    FROM pairs AS p
    JOIN raw_logic_solutions AS a ON a.file_id = p.old_file_id AND a.solution_position = p.old_position
    JOIN raw_logic_solutions AS b ON b.file_id = p.new_file_id AND b.solution_position = p.new_position
    WHERE regexp_replace(a.parameters, '"SolutionIndex":\d+', '') <> regexp_replace(b.parameters, '"SolutionIndex":\d+', '')
),
members AS (
    SELECT side, solution_id, shared_solutions, false AS is_new, unnest(_json_settings(old_json)) AS member FROM texts
    UNION ALL
    SELECT side, solution_id, shared_solutions, true, unnest(_json_settings(new_json)) FROM texts
),
changes AS (
    SELECT
        side, solution_id, shared_solutions, member.key AS parameter,
        coalesce(max(member.text) FILTER (WHERE is_new), 'absent') AS new_text
    FROM members
    WHERE member.key <> 'SolutionIndex'
    GROUP BY side, solution_id, shared_solutions, member.key
    HAVING max(member.text) FILTER (WHERE is_new) IS DISTINCT FROM max(member.text) FILTER (WHERE NOT is_new)
)
SELECT
    side, solution_id, parameter, new_text,
    parameter NOT IN (SELECT label_key FROM _solution_label_keys)
        AND count(*) OVER (PARTITION BY side, parameter) <= greatest(1, shared_solutions / 2) AS is_tuning
FROM changes;
