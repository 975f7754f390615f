-- The logic files that the build leaves out: copies such as `x.yaml.orig`, and the folders of rocBLAS beside `asm_full`.
-- Either counts where it is all that was given.
-- DuckDB only: it has lists.
CREATE VIEW _unbuilt_files AS
WITH placed AS (
    SELECT
        collection, path,
        regexp_matches(path, '\.ya?ml[^/]+$') AND NOT regexp_matches(path, '\.ya?ml(\.gz)?$') AS is_copy,
        CASE WHEN regexp_matches(path, '(^|/)asm_full/') THEN regexp_extract(path, '^(|.*/)asm_full/', 1) END AS tree
    FROM _logic_paths
),
contents AS (
    SELECT collection, bool_or(NOT is_copy) AS has_originals, list(DISTINCT tree) FILTER (tree IS NOT NULL) AS trees
    FROM placed
    GROUP BY collection
)
SELECT f.file_id
FROM placed AS p
JOIN contents AS c USING (collection)
JOIN raw_files AS f USING (collection, path)
JOIN raw_logic_libraries AS r USING (file_id)
WHERE (p.is_copy AND c.has_originals) OR (
    r.dialect = 'classic' AND p.tree IS NULL
    AND regexp_matches(p.path, '(^|/)(archive|asm_(ci|lite|miopen)|hip_(full|lite)|nonMFMA_legacy|other)/')
    AND len(list_filter(c.trees, lambda root: starts_with(p.path, root))) > 0
);
