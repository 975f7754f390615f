-- The logic files of two collections, side by side; a file without a match has NULL for the other side.
-- Files pair by path. Otherwise `b.yaml` pairs with `a/b.yaml` of the old collection, if that is the only such file
-- for its device and library type: a tuning run leaves its files in one flat folder.
CREATE MACRO _logic_file_pairs(old_collection, new_collection) AS TABLE
WITH libraries AS (
    SELECT
        l.file_id, l.collection, l.path, l.library_type, l.dest_dtype, l.compute_dtype, u.score_unit, r.problem_type,
        coalesce(l.entry_count, 0) > 0 AS has_scores,
        string_split(l.path, '/')[-1] AS file_name,
        concat(l.arch, ' with ' || l.cu_count || ' CUs', CASE WHEN r.is_apu THEN ' (APU)' END) AS device,
        concat_ws(
            ' ', l.trans_a || l.trans_b, l.dtype, 'as ' || nullif(l.math_dtype, l.dtype), r.alt_impl,
            CASE WHEN NOT r.strided_batched THEN 'general batched' END
        ) AS problem,
        CASE WHEN l.selects_by_size THEN 'sizes' ELSE l.library_type END AS selection,
        r.perf_metric IS NOT DISTINCT FROM 'CUEfficiency' AS per_cu
    FROM _logic_libraries AS l
    JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
    LEFT JOIN _logic_score_units AS u ON u.file_id = l.file_id
),
olds AS (FROM libraries WHERE collection = old_collection),
news AS (FROM libraries WHERE collection = new_collection),
same_names AS (
    SELECT
        o.file_id AS old_file_id, n.file_id AS new_file_id, o.path AS old_path,
        o.device = n.device AND o.library_type = n.library_type AS fits
    FROM olds AS o
    JOIN news AS n ON n.file_name = o.file_name
    WHERE ends_with(o.path, '/' || n.path) AND n.path NOT IN (SELECT path FROM olds)
),
links AS (
    SELECT o.file_id AS old_file_id, n.file_id AS new_file_id FROM olds AS o JOIN news AS n ON n.path = o.path
    UNION ALL
    SELECT old_file_id, new_file_id
    FROM same_names
    WHERE fits AND old_path NOT IN (SELECT path FROM news)
    QUALIFY count(*) OVER (PARTITION BY new_file_id) = 1 AND count(*) OVER (PARTITION BY old_file_id) = 1
),
members AS (
    SELECT
        l.new_file_id,
        side.is_new,
        unnest(_json_members(CASE WHEN side.is_new THEN n.problem_type ELSE o.problem_type END)) AS member
    FROM links AS l
    JOIN olds AS o ON o.file_id = l.old_file_id
    JOIN news AS n ON n.file_id = l.new_file_id
    CROSS JOIN (VALUES (false), (true)) AS side (is_new)
    WHERE o.problem_type <> n.problem_type
),
-- Releases write the same setting differently.
settings AS (
    SELECT
        new_file_id,
        is_new,
        member.key AS setting,
        CAST(member.value AS VARCHAR) AS text,
        CASE WHEN text IN ('false', '""') THEN '0' WHEN text = 'true' THEN '1' ELSE text END AS meaning
    FROM members
),
conflicts AS (
    SELECT
        new_file_id,
        concat(
            setting, ' ', coalesce(max(text) FILTER (WHERE NOT is_new), 'absent'),
            ' and ', coalesce(max(text) FILTER (WHERE is_new), 'absent')
        ) AS conflict,
        count(*) FILTER (WHERE meaning <> '0') = 1 AND setting IN (
            'Activation', 'Gradient', 'GroupedGemm', 'HighPrecisionAccumulate', 'Sparse', 'StochasticRounding',
            'SwizzleTensorA', 'SwizzleTensorB', 'UseBias', 'UseE', 'UseScaleAB', 'UseScaleAlphaVec', 'UseScaleCD'
        ) AS switches_feature
    FROM settings
    GROUP BY new_file_id, setting
    -- Releases add keys, so one that a file lacks counts only if it is a feature that the other turns on.
    HAVING min(meaning) <> max(meaning) OR switches_feature
),
conflict_lists AS (
    SELECT new_file_id, string_agg(conflict, ', ' ORDER BY conflict) AS text, bool_or(switches_feature) AS switches_feature
    FROM conflicts
    GROUP BY new_file_id
)
SELECT
    o.file_id AS old_file_id,
    n.file_id AS new_file_id,
    o.path AS old_path,
    n.path AS new_path,
    coalesce(n.device, o.device) || ' ' || coalesce(n.problem, o.problem) AS description,
    -- Why the entries of the two cannot be compared; NULL if they can.
    CASE
        WHEN o.device <> n.device THEN concat('different architectures, ', o.device, ' and ', n.device)
        WHEN o.problem <> n.problem THEN concat('different problem types, ', o.problem, ' and ', n.problem)
        WHEN o.dest_dtype <> n.dest_dtype THEN concat('different result types, ', o.dest_dtype, ' and ', n.dest_dtype)
        WHEN o.compute_dtype <> n.compute_dtype
            THEN concat('different compute types, ', o.compute_dtype, ' and ', n.compute_dtype)
        WHEN o.selection <> n.selection THEN concat('different library types, ', o.library_type, ' and ', n.library_type)
        WHEN c.switches_feature THEN 'different problem types, ' || c.text
    END AS mismatch,
    c.text AS conflicts,  -- All that differs in the problem types. Any of it stops a merge.
    o.library_type AS old_library_type,
    n.library_type AS new_library_type,
    o.score_unit AS old_unit,
    n.score_unit AS new_unit,
    o.per_cu = n.per_cu AND (o.score_unit IS NOT DISTINCT FROM n.score_unit OR NOT o.has_scores) AS same_unit,
    concat(
        coalesce(o.score_unit, CASE WHEN o.per_cu THEN 'an unknown unit per CU' ELSE 'an unknown unit' END), ' and ',
        coalesce(n.score_unit, CASE WHEN n.per_cu THEN 'an unknown unit per CU' ELSE 'an unknown unit' END)
    ) AS units,
    (SELECT min(s.old_path) FROM same_names AS s WHERE s.new_file_id = n.file_id) AS same_name_path
FROM olds AS o
LEFT JOIN links AS l ON l.old_file_id = o.file_id
FULL JOIN news AS n ON n.file_id = l.new_file_id
LEFT JOIN conflict_lists AS c ON c.new_file_id = n.file_id;
