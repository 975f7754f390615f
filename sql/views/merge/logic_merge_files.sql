-- What `warehouse merge` does with each file of an increment: `FROM logic_merge_files('base', 'increment')`.
-- Grain: one row per logic file of the increment.
CREATE MACRO logic_merge_files(base_collection, increment_collection) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(base_collection, increment_collection) WHERE new_file_id IS NOT NULL
),
sides AS (
    SELECT new_file_id, old_file_id AS file_id, false AS is_new FROM paired WHERE old_file_id IS NOT NULL
    UNION ALL
    SELECT new_file_id, new_file_id, true FROM paired WHERE old_file_id IS NOT NULL
),
-- An added solution could take the very position that such an entry names.
broken AS (
    SELECT
        s.new_file_id,
        min(concat('line ', d.line, ' of the ', CASE WHEN s.is_new THEN 'increment' ELSE 'base' END)) AS place
    FROM sides AS s
    JOIN _logic_dangling_uses AS d ON d.file_id = s.file_id
    GROUP BY s.new_file_id
),
selectors AS (
    SELECT file_id, replace(min(kind), '_', ' ') AS kind FROM raw_logic_references GROUP BY file_id
)
SELECT
    p.new_path AS increment_path,  -- The file, relative to its collection.
    p.old_path AS path,  -- The matching file in the base; NULL if there is none, and the file is then copied.
    coalesce(
        coalesce(p.mismatch, 'different problem types, ' || p.conflicts)
            || '; merge only files for the same device and problem',
        b.place || ' names a missing solution; fix it first',
        CASE WHEN p.old_path IS NULL THEN
            'the base has ' || p.same_name_path || ', but not exactly one file of this name matches it; '
            || 'move this file to the path that it should have in the base'
        END
    ) AS refusal,  -- Why the file cannot be merged; NULL if it can.
    p.units,  -- The units of the base and of the increment, in words.
    -- A selection method of the file that a merge does not copy.
    CASE WHEN p.old_path IS NOT NULL THEN r.kind END AS left_out
FROM paired AS p
LEFT JOIN broken AS b ON b.new_file_id = p.new_file_id
LEFT JOIN selectors AS r ON r.file_id = p.new_file_id;
