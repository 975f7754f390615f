-- The logic files that the build leaves out: copies such as `x.yaml.orig`, other spellings such as `x.yml`, the
-- `Experimental` folders of hipBLASLt, and all of rocBLAS beside `asm_full`. Each counts where nothing better was given.
-- DuckDB only: it has lists.
CREATE VIEW _unbuilt_files AS
WITH placed AS (
    SELECT
        collection, path,
        CASE
            WHEN regexp_matches(path, '\.yaml(\.gz)?$') OR NOT regexp_matches(lower(path), '\.ya?ml[^/]*$') THEN 0
            WHEN regexp_matches(lower(path), '\.ya?ml(\.gz)?$') THEN 1
            ELSE 2
        END AS name_rank,
        regexp_matches(lower(path), '(^|/)experimental/') AS is_experimental,
        CASE WHEN regexp_matches(path, '(^|/)asm_full/') THEN regexp_extract(path, '^(|.*/)asm_full/', 1) END AS tree
    FROM _logic_paths
),
contents AS (
    SELECT
        collection, min(name_rank) AS best_rank, bool_and(is_experimental) AS all_experimental,
        list(DISTINCT tree) FILTER (tree IS NOT NULL) AS trees
    FROM placed
    GROUP BY collection
)
SELECT f.file_id, p.name_rank = 1 AND c.best_rank = 0 AS is_misspelled
FROM placed AS p
JOIN contents AS c USING (collection)
JOIN raw_files AS f USING (collection, path)
JOIN raw_logic_libraries AS r USING (file_id)
WHERE p.name_rank > c.best_rank OR CASE
    WHEN r.dialect = 'classic' THEN p.tree IS NULL AND len(list_filter(c.trees, lambda root: starts_with(p.path, root))) > 0
    ELSE p.is_experimental AND NOT c.all_experimental
END;
