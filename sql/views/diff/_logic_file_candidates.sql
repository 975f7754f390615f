-- The pairs of an old and a new logic file that may be the same library, and how the two differ.
-- `link` says why: the same `path`; else the same `name`; else the same device, problem and library type (`content`).
-- Each file also has a row of its own, with NULL for `link` and for the other side.
CREATE MACRO _logic_file_candidates(old_collection, new_collection) AS TABLE
WITH libraries AS MATERIALIZED (
    SELECT
        l.file_id, l.collection, l.path, l.library_type, l.dest_dtype, l.compute_dtype, l.device_ids, r.problem_type,
        CASE WHEN r.trees <> '{}' THEN CAST(json_merge_patch(r.header, r.trees) AS VARCHAR) ELSE r.header END AS header,
        parse_filename(l.path, 'forward_slash') AS file_name,
        concat(l.arch, ' with ' || l.cu_count || ' CUs', CASE WHEN l.is_apu THEN ' (APU)' END) AS device,
        concat_ws(
            ' ', l.trans_a || l.trans_b, l.dtype, 'as ' || nullif(l.math_dtype, l.dtype), r.alt_impl,
            CASE WHEN NOT r.strided_batched THEN 'general batched' END
        ) AS problem,
        CASE WHEN l.selects_by_size THEN 'sizes' ELSE l.library_type END AS selection,
        count(*) OVER (PARTITION BY l.path) > 1 OR old_collection = new_collection AS on_both_sides
    FROM _logic_libraries AS l
    JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
    WHERE l.collection IN (old_collection, new_collection)
    UNION ALL BY NAME
    SELECT fault AS collection FROM _unknown_collections([old_collection, new_collection])
),
olds AS (FROM libraries WHERE collection = old_collection),
news AS (FROM libraries WHERE collection = new_collection),
links AS MATERIALIZED (
    SELECT o, n, 'path' AS link FROM olds AS o JOIN news AS n ON n.path = o.path
    UNION ALL
    SELECT o, n, 'name' FROM olds AS o JOIN news AS n ON n.file_name = o.file_name WHERE NOT n.on_both_sides
    UNION ALL
    SELECT o, n, 'content'
    FROM olds AS o
    JOIN news AS n ON n.device = o.device AND n.problem = o.problem AND n.library_type = o.library_type
    WHERE NOT n.on_both_sides AND n.file_name <> o.file_name
),
members AS (
    SELECT
        o.file_id AS old_file_id, n.file_id AS new_file_id, side.is_new, side.prefix,
        CASE
            WHEN side.prefix = '' THEN CASE WHEN side.is_new THEN n.header ELSE o.header END
            ELSE CASE WHEN side.is_new THEN n.problem_type ELSE o.problem_type END
        END AS json_text
    FROM links
    CROSS JOIN (VALUES (false, ''), (true, ''), (false, 'ProblemType.'), (true, 'ProblemType.')) AS side (is_new, prefix)
    WHERE CASE WHEN side.prefix = '' THEN o.header <> n.header ELSE o.problem_type <> n.problem_type END
),
changed_keys AS (
    SELECT
        old_file_id, new_file_id, prefix, member.key AS setting,
        max(member.text) FILTER (WHERE NOT is_new) AS old_text,
        max(member.text) FILTER (WHERE is_new) AS new_text
    FROM (SELECT old_file_id, new_file_id, is_new, prefix, unnest(_json_settings(json_text)) AS member FROM members)
    GROUP BY old_file_id, new_file_id, prefix, member.key
    HAVING old_text IS DISTINCT FROM new_text
),
meanings AS (
    SELECT
        c.*,
        k.role,
        _problem_setting(o.problem_type, c.old_text, k.default_value, k.default_key) AS old_meaning,
        _problem_setting(n.problem_type, c.new_text, k.default_value, k.default_key) AS new_meaning,
        c.prefix <> '' AND k.role IS DISTINCT FROM 'derived' AND old_meaning IS DISTINCT FROM new_meaning AS is_conflict
    FROM changed_keys AS c
    JOIN libraries AS o ON o.file_id = c.old_file_id
    JOIN libraries AS n ON n.file_id = c.new_file_id
    LEFT JOIN _problem_type_keys AS k ON k.problem_key = c.setting
),
compared AS (
    SELECT
        old_file_id,
        new_file_id,
        list(struct_pack(key := prefix || setting, old_text, new_text)) AS differences,
        count(*) FILTER (WHERE is_conflict) AS conflict_count,
        string_agg(
            concat(setting, ' ', coalesce(old_text, 'absent'), ' and ', coalesce(new_text, 'absent')), ', ' ORDER BY setting
        ) FILTER (WHERE is_conflict) AS conflicts,
        bool_or(is_conflict AND role = 'feature' AND '0' IN (old_meaning, new_meaning)) AS switches_feature
    FROM meanings
    GROUP BY old_file_id, new_file_id
)
SELECT
    o AS old_file,
    n AS new_file,
    link,
    -- Why the entries of the two cannot be compared; NULL if they can.
    CASE
        WHEN o.device <> n.device THEN concat('different architectures, ', o.device, ' and ', n.device)
        WHEN o.problem <> n.problem THEN concat('different problem types, ', o.problem, ' and ', n.problem)
        WHEN o.dest_dtype <> n.dest_dtype THEN concat('different result types, ', o.dest_dtype, ' and ', n.dest_dtype)
        WHEN o.compute_dtype <> n.compute_dtype
            THEN concat('different compute types, ', o.compute_dtype, ' and ', n.compute_dtype)
        WHEN o.selection <> n.selection THEN concat('different library types, ', o.library_type, ' and ', n.library_type)
        WHEN c.switches_feature THEN 'different problem types, ' || c.conflicts
    END AS mismatch,
    coalesce(list_has_any(string_split(o.device_ids, ', '), string_split(n.device_ids, ', ')), true) AS same_chip,
    c.conflicts,  -- What differs in the problem types and is not known to be harmless.
    coalesce(c.conflict_count, 0) AS conflict_count,
    c.differences  -- Every key of the header and of the problem type that is written differently.
FROM links
LEFT JOIN compared AS c ON c.old_file_id = o.file_id AND c.new_file_id = n.file_id
UNION ALL BY NAME
SELECT o AS old_file FROM olds AS o
UNION ALL BY NAME
SELECT n AS new_file FROM news AS n;
