-- The solutions that have no size or range entry after `prune_requests` are applied. A library that selects without
-- such a table, or whose table was already empty or null, is not listed: its solutions need no entry.
-- Grain: one row per (collection, path, solution_position).
CREATE VIEW logic_solutions_unused AS
WITH removed AS (
    SELECT e.file_id, e.solution_position, count(*) AS entries
    FROM raw_logic_sizes AS e
    SEMI JOIN _prune_matches AS r ON r.file_id = e.file_id AND r.entry_no = e.entry_no
    GROUP BY e.file_id, e.solution_position
)
SELECT
    s.collection,  -- The synced folder that holds the file.
    s.path,  -- The file, relative to its collection.
    s.solution_position,  -- Place in the file's list of solutions, from 0.
    s.line,  -- The line where the solution starts.
    s.name AS solution_name,  -- The name of the solution, if it has one.
    s.entries > 0 AS newly,  -- True if the requests remove the solution's last entry; false if it had none before.
    s.used_by  -- `range_tree` or `tile_indices` if that still names the solution; NULL if the solution can be removed.
FROM _logic_solution_usage AS s
LEFT JOIN removed AS r ON r.file_id = s.file_id AND r.solution_position = s.solution_position
WHERE s.entries = coalesce(r.entries, 0);
