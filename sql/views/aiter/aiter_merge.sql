-- What merging a tuner's rows into AITER's tables does: `FROM aiter_merge('base', 'new', false)`.
-- A faster row replaces the row of its key where that stands. A new key goes into the base's file of the same name, or
-- else the family's main file. With `keep_paths`, it goes to the increment's own path, which may be a new file.
-- Grain: one row per key of the increment.
CREATE MACRO aiter_merge(base_collection, new_collection, forced, keep_paths := false) AS TABLE
WITH base_tables AS MATERIALIZED (
    FROM _aiter_tables WHERE collection = base_collection
),
-- A tuner's file may have any name. It then belongs to the family with its key columns.
fitting AS (
    SELECT
        n.file_id, b.folder, b.family, b.path, b.file_no,
        regexp_extract(b.path, '[^/]*$') = regexp_extract(n.path, '[^/]*$') AS has_same_name,
        rank() OVER (PARTITION BY n.file_id ORDER BY b.family = n.family DESC, keep_paths AND b.folder = n.folder DESC)
            AS closeness
    FROM _aiter_tables AS n
    JOIN base_tables AS b
        ON b.family = n.family
            OR (b.family = n.named_family)
            OR ((n.named_family IS NULL OR b.named_family IS NULL) AND NOT b.is_outside AND b.lookup_columns = n.lookup_columns)
    WHERE n.collection = new_collection
),
targets AS (
    SELECT
        file_id, count(DISTINCT (folder, family)) AS families, min(folder) AS folder, min(family) AS family,
        bool_or(has_same_name) AS has_same_name,
        first(path ORDER BY has_same_name DESC, file_no, path) AS path
    FROM fitting
    WHERE closeness = 1
    GROUP BY file_id
),
offered AS (
    SELECT
        n.* EXCLUDE (folder, family), t.folder, coalesce(t.family, n.family) AS family, coalesce(t.families, 0) AS families,
        CASE
            WHEN keep_paths AND (t.path IS NULL OR (NOT t.has_same_name AND regexp_matches(n.path, '(^|/)model_configs/[^/]*$')))
                THEN NULL
            ELSE t.path
        END AS target
    FROM _aiter_keys(new_collection) AS n
    LEFT JOIN targets AS t ON t.file_id = n.file_id
    QUALIFY row_number() OVER (
        PARTITION BY coalesce(t.folder, n.folder), coalesce(t.family, n.family), n.match_key
        ORDER BY n.time_us NULLS LAST, n.path, n.line
    ) = 1
)
SELECT
    coalesce(b.path, n.target) AS path,  -- The base's file that has or gets the key; NULL if there is no such file yet.
    b.line,  -- The key's line in the base; NULL for a new key.
    n.family,  -- The tables that AITER reads as one, such as `bf16_tuned_gemm`.
    n.match_key AS key,  -- The key, such as `gfx=gfx950 cu_num=256 M=16 N=64 K=4096`.
    CASE
        WHEN b.line IS NULL THEN 'added'
        WHEN n.time_us < b.time_us OR (b.time_us IS NULL AND n.time_us IS NOT NULL) THEN 'improved'
        WHEN NOT forced OR (n.time_us IS NOT DISTINCT FROM b.time_us AND n.settings = b.settings) THEN 'kept'
        WHEN n.time_us > b.time_us THEN 'worsened'
        ELSE 'replaced'
    END AS outcome,  -- `added`, `improved` or `kept`; with `forced` also `worsened`, or `replaced` if the times do not tell.
    b.time_us AS base_us,  -- The base's time; NULL if it is not measured.
    n.time_us AS increment_us,  -- The increment's time; NULL if it is not measured.
    n.path AS increment_path,  -- The increment's file.
    n.line AS increment_line,  -- The row's line in the increment.
    n.families  -- How many families of the base fit the increment's file. Only 1 is a clear answer.
FROM offered AS n
LEFT JOIN _aiter_keys(base_collection) AS b ON b.folder = n.folder AND b.family = n.family AND b.match_key = n.match_key
UNION ALL BY NAME
SELECT fault AS path FROM _unknown_collections([base_collection, new_collection]);
