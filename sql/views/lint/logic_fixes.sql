-- What `warehouse lint --fix` does. Every size keeps an equal solution and its best score. The solutions that stay are
-- then numbered by their new positions.
-- Grain: one row per (collection, path, action, entry_no, solution_position).
CREATE VIEW logic_fixes AS
WITH fixes AS (
    -- By fingerprint, since joining equal solutions would turn their entries into repeats.
    SELECT file_id, line, 'drop_entry' AS action, entry_no, solution_position, NULL AS replacement
    FROM _logic_shared_sizes
    QUALIFY row_number() OVER (PARTITION BY file_id, size, fingerprint ORDER BY sort_score DESC NULLS LAST, entry_no) > 1
    UNION ALL
    SELECT file_id, line, 'drop_solution', NULL, solution_position, survivor
    FROM _logic_solution_states
    WHERE survivor IS DISTINCT FROM solution_position
    UNION ALL
    SELECT file_id, line, 'renumber_solution', NULL, solution_position, NULL
    FROM _logic_solution_states
    WHERE survivor = solution_position AND solution_index <> solution_position
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    x.line,  -- Where the entry or solution starts.
    x.action,  -- `drop_entry`, `drop_solution` or `renumber_solution`.
    x.entry_no,  -- The entry that the fix removes, from 1.
    x.solution_position,  -- The position of the solution that the fix is about, from 0.
    x.replacement  -- The position of the equal solution that replaces a removed solution.
FROM fixes AS x
JOIN _logic_fixable_files AS f ON f.file_id = x.file_id;
