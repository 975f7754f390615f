-- What `warehouse merge` does with each file of an increment: `FROM logic_merge_files('base', 'increment')`.
-- Grain: one row per logic file of the increment.
CREATE MACRO logic_merge_files(base_collection, increment_collection) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(base_collection, increment_collection, merging := true) WHERE new_file_id IS NOT NULL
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
),
-- The file of the base that an increment would join, or lie beside in a folder that is named after its library type.
targets AS (
    SELECT
        p.new_file_id, p.new_library_type, l.path, l.library_type, r.folder_name,
        coalesce(p.old_path, p.other_type_path, p.new_path) AS wrong_path
    FROM paired AS p
    JOIN _logic_libraries AS l ON l.collection = base_collection
        AND regexp_extract(l.path, '^.*/') = regexp_extract(coalesce(p.old_path, p.other_type_path, p.new_path), '^.*/')
    JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
    WHERE l.path = wrong_path OR (p.old_path IS NULL AND p.other_type_path IS NULL AND r.folder_name = l.library_type)
),
-- One entry in a grid also takes over the sizes around it, and a grid point in another table loses them.
misplaced AS (
    SELECT
        new_file_id,
        min(concat(
            'it is a library of type ', new_library_type, ', and the base''s is ', library_type, '; it belongs in ',
            CASE
                WHEN contains('/' || wrong_path, '/' || library_type || '/') THEN regexp_replace(
                    wrong_path, '^(.*/)?' || regexp_escape(library_type) || '/', '\1' || new_library_type || '/'
                )
                WHEN folder_name = library_type THEN concat('../', new_library_type, '/', wrong_path)
                ELSE concat('the ', new_library_type, ' file for this device and problem type, in the folder ', new_library_type, '/')
            END
        )) AS reason
    FROM targets
    WHERE library_type <> new_library_type AND 'GridBased' IN (library_type, new_library_type)
    GROUP BY new_file_id
)
SELECT
    p.new_path AS increment_path,  -- The file, relative to its collection.
    p.old_path AS path,  -- The matching file in the base; NULL if there is none, and the file is then copied.
    coalesce(
        coalesce(p.mismatch, p.other_chip, p.other_metric, 'different problem types, ' || p.conflicts)
            || '; merge only files for the same device and problem',
        m.reason,
        b.place || ' names a missing solution; fix it first',
        CASE WHEN p.old_path IS NULL THEN
            'the base has ' || p.meant_path || ', but not exactly one file matches this one; '
            || 'move this file to the path that it should have in the base'
        END
    ) AS refusal,  -- Why the file cannot be merged; NULL if it can.
    p.units,  -- The units of the base and of the increment, in words.
    -- A selection method of the file that a merge does not copy.
    CASE WHEN p.old_path IS NOT NULL THEN r.kind END AS left_out,
    CASE
        WHEN p.old_path IS NULL THEN
            'it is copied, although ' || p.similar_path || ' in the base serves the same calls; to merge the two, give it that path'
        WHEN p.old_library_type <> p.new_library_type
            THEN concat('its library type is ', p.new_library_type, ', but the merged file stays ', p.old_library_type)
    END AS caveat  -- What is doubtful about the file's place, if anything.
FROM paired AS p
LEFT JOIN misplaced AS m ON m.new_file_id = p.new_file_id
LEFT JOIN broken AS b ON b.new_file_id = p.new_file_id
LEFT JOIN selectors AS r ON r.file_id = p.new_file_id;
