-- The logic files of two collections, side by side; a file without a match has NULL for the other side.
-- Files pair by path. The others pair with a file for the same device, problem type and library type:
--   In a diff, that is a renamed or moved file. Of several, the two that are most alike pair. A file that
--   leaves or joins the build does not pair: for the runtime, it is removed or added.
--   In a merge, the base must have just one such file. It must have the same name too, unless Tensile chose the name.
--   A file in a subfolder that the base has was put there on purpose, and pairs by path alone.
CREATE MACRO _logic_file_pairs(old_collection, new_collection, merging := false) AS TABLE
WITH unbuilt AS MATERIALIZED (SELECT file_id FROM _unbuilt_files),
candidates AS MATERIALIZED (
    SELECT
        *,
        old_file.file_id AS old_file_id,
        new_file.file_id AS new_file_id,
        contains('/' || new_file.path, '/3_LibraryLogic/') AS from_tensile,
        mismatch IS NULL AND same_chip AND old_file.library_type = new_file.library_type AS fits,
        link = 'name' AND (from_tensile OR ends_with(old_file.path, '/' || new_file.path)) AS is_meant
    FROM _logic_file_candidates(old_collection, new_collection)
    WHERE merging OR link IS NULL OR (old_file.file_id IN (FROM unbuilt)) = (new_file.file_id IN (FROM unbuilt))
),
old_folders AS (SELECT DISTINCT regexp_extract(old_file.path, '^.*/') AS folder FROM candidates WHERE link IS NULL),
possible AS MATERIALIZED (
    FROM candidates
    WHERE link <> 'path' AND fits AND NOT old_file.on_both_sides AND (
        NOT merging OR is_meant OR (from_tensile AND conflict_count = 0)
        OR (link = 'name' AND regexp_extract(new_file.path, '^.*/') NOT IN (SELECT folder FROM old_folders WHERE folder <> ''))
    )
),
shared_sizes AS (
    SELECT p.old_file_id, p.new_file_id, count(*) AS sizes
    FROM possible AS p
    JOIN raw_logic_sizes AS a ON a.file_id = p.old_file_id
    JOIN raw_logic_sizes AS b ON b.file_id = p.new_file_id AND (b.m, b.n, b.batch, b.k) = (a.m, a.n, a.batch, a.k)
    WHERE NOT merging
    GROUP BY p.old_file_id, p.new_file_id
),
distances AS (
    SELECT
        old_file_id,
        new_file_id,
        -- Lists compare item by item, and the smallest is the best.
        [
            CAST(link <> 'name' AS BIGINT),
            CAST(old_file.device_ids IS DISTINCT FROM new_file.device_ids AS BIGINT),
            conflict_count,
            CAST(NOT is_meant AS BIGINT)
        ] || CASE WHEN merging THEN [] ELSE [
            -coalesce(s.sizes, 0),
            levenshtein(old_file.path, new_file.path),
            -- Files that are alike in all else pair in the order of their paths.
            abs(
                row_number() OVER (PARTITION BY new_file_id ORDER BY old_file.path)
                - row_number() OVER (PARTITION BY old_file_id ORDER BY new_file.path)
            )
        ] END AS distance
    FROM possible
    LEFT JOIN shared_sizes AS s USING (old_file_id, new_file_id)
),
links AS (
    SELECT old_file_id, new_file_id FROM candidates WHERE link = 'path'
    UNION ALL
    -- Each of the two is the other's only best choice.
    SELECT old_file_id, new_file_id
    FROM distances
    QUALIFY count(*) OVER (PARTITION BY new_file_id ORDER BY distance) = 1
        AND count(*) OVER (PARTITION BY old_file_id ORDER BY distance) = 1
),
chosen AS (
    FROM candidates
    SEMI JOIN links USING (old_file_id, new_file_id)
    UNION ALL
    FROM candidates
    WHERE link IS NULL
        AND NOT EXISTS (FROM links AS l WHERE l.old_file_id = candidates.old_file_id)
        AND NOT EXISTS (FROM links AS l WHERE l.new_file_id = candidates.new_file_id)
),
alternatives AS (
    SELECT
        new_file_id,
        arg_min(old_file.path, (NOT fits, old_file.path))
            FILTER (WHERE is_meant OR (from_tensile AND fits AND conflict_count = 0)) AS meant_path,
        min(old_file.path) FILTER (WHERE fits AND conflict_count = 0) AS similar_path,
        min(old_file.path) FILTER (
            WHERE is_meant AND mismatch IS NULL AND same_chip AND old_file.library_type <> new_file.library_type
        ) AS other_type_path
    FROM candidates
    WHERE merging AND link <> 'path'
    GROUP BY new_file_id
),
units AS (
    SELECT
        r.file_id,
        u.score_unit,
        r.perf_metric IS NOT DISTINCT FROM 'CUEfficiency' AS per_cu,
        r.file_id IN (
            SELECT file_id FROM raw_logic_sizes WHERE score > 0 UNION SELECT file_id FROM raw_logic_ranges WHERE score > 0
        ) AS has_scores,
        coalesce(u.score_unit, CASE WHEN per_cu THEN 'an unknown unit per CU' ELSE 'an unknown unit' END) AS words
    FROM raw_logic_libraries AS r
    LEFT JOIN _logic_score_units AS u ON u.file_id = r.file_id
)
SELECT
    c.old_file_id,
    c.new_file_id,
    c.old_file.path AS old_path,
    c.new_file.path AS new_path,
    c.link <> 'path' AND NOT c.is_meant AS is_renamed,
    coalesce(c.new_file.device, c.old_file.device) || ' ' || coalesce(c.new_file.problem, c.old_file.problem) AS description,
    c.mismatch,
    c.conflicts,
    c.differences,
    CASE WHEN NOT c.same_chip THEN concat('different devices, ', c.old_file.device_ids, ' and ', c.new_file.device_ids) END
        AS other_chip,
    CASE WHEN o.per_cu <> n.per_cu THEN 'different calls, as only one is a CUEfficiency library' END AS other_metric,
    c.old_file.library_type AS old_library_type,
    c.new_file.library_type AS new_library_type,
    o.score_unit AS old_unit,
    n.score_unit AS new_unit,
    o.per_cu = n.per_cu AND (o.score_unit IS NOT DISTINCT FROM n.score_unit OR NOT (o.has_scores AND n.has_scores))
        AS same_unit,
    o.words || ' and ' || n.words AS units,
    -- For a merge: an old file that the new one was probably meant for; one that serves the same calls; and one that it
    -- was meant for, but whose library type differs.
    a.meant_path,
    a.similar_path,
    a.other_type_path
FROM chosen AS c
LEFT JOIN units AS o ON o.file_id = c.old_file_id
LEFT JOIN units AS n ON n.file_id = c.new_file_id
LEFT JOIN alternatives AS a ON a.new_file_id = c.new_file_id;
