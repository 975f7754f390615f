-- Each solution with the first solution that equals it, and whether nothing uses it.
CREATE VIEW _logic_solution_states AS
WITH states AS (
    SELECT
        s.file_id, s.solution_position, s.line, s.solution_index, s.fingerprint,
        coalesce(u.entries = 0 AND u.used_by IS NULL, false) AS unused
    FROM raw_logic_solutions AS s
    LEFT JOIN _logic_solution_usage AS u ON u.file_id = s.file_id AND u.solution_position = s.solution_position
)
SELECT
    file_id, solution_position, line, solution_index, unused,
    min(solution_position) OVER (PARTITION BY file_id, fingerprint) AS first_equal,
    -- Of equal solutions, the one that a fix keeps; NULL if none of them is used.
    min(CASE WHEN NOT unused THEN solution_position END) OVER (PARTITION BY file_id, fingerprint) AS survivor
FROM states;
