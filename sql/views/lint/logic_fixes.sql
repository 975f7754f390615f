-- What `warehouse lint --fix` does. Every size keeps an equal solution and its best score. The solutions that stay are
-- then numbered by their new positions.
-- Grain: one row per (collection, path, action, entry_no, solution_position).
CREATE VIEW logic_fixes AS
WITH repeats AS (
    -- By fingerprint, since joining equal solutions would turn their entries into repeats.
    -- A grid ignores scores and takes the first entry of a size, so there the first stays and gets the best score.
    SELECT
        s.file_id, s.line, s.entry_no, s.solution_position, s.sort_score,
        max(s.sort_score) OVER (PARTITION BY s.file_id, s.size, s.fingerprint) AS best_score,
        row_number() OVER (
            PARTITION BY s.file_id, s.size, s.fingerprint
            ORDER BY CASE WHEN l.library_type <> 'GridBased' THEN s.sort_score END DESC NULLS LAST, s.entry_no
        ) AS place
    FROM _logic_shared_sizes AS s
    JOIN raw_logic_libraries AS l ON l.file_id = s.file_id
),
fixes AS (
    SELECT
        file_id, line, CASE WHEN place > 1 THEN 'drop_entry' ELSE 'rescore_entry' END AS action,
        entry_no, solution_position, NULL AS replacement, CASE WHEN place = 1 THEN best_score END AS score
    FROM repeats ANTI JOIN _logic_deciding_repeats USING (file_id, entry_no)
    WHERE place > 1 OR sort_score IS DISTINCT FROM best_score
    UNION ALL
    SELECT file_id, line, 'drop_solution', NULL, solution_position, survivor, NULL
    FROM _logic_solution_states
    WHERE survivor IS DISTINCT FROM solution_position
    UNION ALL
    SELECT file_id, line, 'renumber_solution', NULL, solution_position, NULL, NULL
    FROM _logic_solution_states
    WHERE survivor = solution_position AND solution_index <> solution_position
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    x.line,  -- Where the entry or solution starts.
    x.action,  -- `drop_entry`, `rescore_entry`, `drop_solution` or `renumber_solution`.
    x.entry_no,  -- The entry that the fix removes or rescores, from 1.
    x.solution_position,  -- The position of the solution that the fix is about, from 0.
    x.replacement,  -- The position of the equal solution that replaces a removed solution.
    x.score  -- The score that a rescored entry gets.
FROM fixes AS x
JOIN _logic_fixable_files AS f ON f.file_id = x.file_id;
