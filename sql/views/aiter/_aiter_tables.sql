-- The family and the key of each tuned table. A family is `<name>.csv` and the files of `model_configs/` beside it whose
-- names contain `<name>`. Its key is the known one, and any further heading of its untuned file.
-- DuckDB only: Spark would replace every match of a pattern.
CREATE VIEW _aiter_tables AS
WITH listed AS (
    SELECT
        a.file_id, f.collection, f.path, a.is_tuned, a.layout, a.headings, a.key_columns,
        regexp_replace(f.path, '(^|/)(model_configs/)?[^/]*$', '') AS folder,
        regexp_replace(regexp_extract(f.path, '[^/]*$'), '(?i)\.(csv|tsv|txt)(\.gz)?$', '') AS stem,
        regexp_matches(f.path, '(^|/)model_configs/[^/]*$') AS is_model_file
    FROM raw_aiter_files AS a
    JOIN raw_files AS f ON f.file_id = a.file_id
),
-- A later release of AITER can have more families. Each has an untuned file.
family_names AS (
    SELECT DISTINCT t.collection, t.folder, k.family FROM listed AS t, _aiter_families AS k
    UNION
    SELECT collection, folder, regexp_replace(stem, '^(.*)untuned', '\1tuned') AS family
    FROM listed
    WHERE NOT is_tuned AND NOT is_model_file AND contains(stem, 'untuned')
),
named AS (
    SELECT
        t.file_id, t.collection, t.path, t.layout, t.headings, t.key_columns, t.folder, t.stem, t.is_model_file,
        n.family AS named_family,
        bool_or(t.is_model_file OR t.stem = n.family) OVER (PARTITION BY t.collection, t.folder, n.family) AS has_main
    FROM listed AS t
    LEFT JOIN family_names AS n
        ON n.collection = t.collection AND n.folder = t.folder AND contains(t.stem, n.family)
            AND NOT contains(t.stem, 'untuned')
    WHERE t.is_tuned
    QUALIFY row_number() OVER (
        PARTITION BY t.file_id ORDER BY n.family = t.layout DESC NULLS LAST, length(n.family) DESC, n.family
    ) = 1
),
-- A copy that lies beside the main file is not read by AITER, so its rows must not push out the family's.
placed AS (
    SELECT
        file_id, collection, path, layout, headings, key_columns, folder, stem, named_family,
        named_family IS NOT NULL AND has_main AND NOT is_model_file AND stem <> named_family AS is_outside,
        CASE WHEN is_outside THEN stem ELSE coalesce(named_family, stem) END AS family
    FROM named
),
untuned AS (
    SELECT collection, folder, regexp_replace(stem, '^(.*)untuned', '\1tuned') AS family, min(key_columns) AS key_columns
    FROM listed
    WHERE NOT is_tuned AND NOT is_model_file AND contains(stem, 'untuned')
    GROUP BY ALL
)
SELECT
    t.file_id, t.collection, t.path, t.folder, t.family, t.named_family, t.is_outside, t.layout, t.headings,
    t.stem = t.family AS is_main,
    k.padding,
    CASE WHEN t.named_family = t.layout THEN k.dtype END AS dtype,
    t.key_columns AS lookup_columns,
    ['gfx', 'cu_num'] || t.key_columns
        || list_filter(coalesce(u.key_columns, []), lambda name: NOT list_contains(t.key_columns, name))
        || CASE
            WHEN bool_or(list_contains(t.headings, '_tag')) OVER (PARTITION BY t.collection, t.folder, t.family)
                THEN ['_tag'] ELSE []
        END AS key_columns,
    row_number() OVER (PARTITION BY t.collection, t.folder, t.family ORDER BY t.stem <> t.family, t.path) AS file_no
FROM placed AS t
LEFT JOIN untuned AS u ON u.collection = t.collection AND u.folder = t.folder AND u.family = t.family
LEFT JOIN _aiter_families AS k ON k.family = t.layout;
