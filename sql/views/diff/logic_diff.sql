-- How the logic files of one collection differ from those of another: `FROM logic_diff('old', 'new', 2)`.
-- Grain: one row per library, size or solution that differs. A library that only one side has is one row.
CREATE MACRO logic_diff(old_collection, new_collection, threshold_pct) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(old_collection, new_collection)
),
moved AS MATERIALIZED (
    SELECT
        new_path, old_line, new_line, size, m, n, batch, k, same_unit, old_unit, new_unit, old_score, new_score,
        old_fingerprint, new_fingerprint,
        same_unit AND isfinite(old_score) AND isfinite(new_score) AS comparable,
        CASE WHEN same_unit THEN 'a score is not finite' ELSE 'scores in ' || units END AS obstacle,
        CASE
            WHEN old_entry_no IS NULL THEN 'added'
            WHEN new_entry_no IS NULL THEN 'removed'
            WHEN old_score <> new_score AND NOT comparable THEN 'incomparable'
            WHEN old_score <> new_score AND _moved(old_score, new_score, threshold_pct)
                THEN CASE WHEN new_score > old_score THEN 'improved' ELSE 'regressed' END
            WHEN old_fingerprint IS DISTINCT FROM new_fingerprint THEN 'changed'
        END AS change
    FROM _logic_entry_pairs(old_collection, new_collection)
    WHERE NOT identical AND change IS NOT NULL
),
swaps AS MATERIALIZED (
    SELECT DISTINCT old_fingerprint, new_fingerprint FROM moved WHERE old_fingerprint <> new_fingerprint
),
swap_sides AS (
    SELECT old_fingerprint, new_fingerprint, old_fingerprint AS fingerprint, false AS is_new FROM swaps
    UNION ALL
    SELECT old_fingerprint, new_fingerprint, new_fingerprint, true FROM swaps
),
-- Equal fingerprints mean equal parameters, but for the labels, which are left out below.
members AS (
    SELECT fingerprint, unnest(_json_members(any_value(parameters))) AS member
    FROM raw_logic_solutions
    SEMI JOIN swap_sides USING (fingerprint)
    GROUP BY fingerprint
),
parameter_pairs AS (
    SELECT
        s.old_fingerprint,
        s.new_fingerprint,
        v.member.key AS parameter,
        max(coalesce(CAST(v.member.value AS VARCHAR), 'null')) FILTER (WHERE NOT s.is_new) AS old_text,
        max(coalesce(CAST(v.member.value AS VARCHAR), 'null')) FILTER (WHERE s.is_new) AS new_text
    FROM members AS v
    JOIN swap_sides AS s ON s.fingerprint = v.fingerprint
    WHERE v.member.key NOT IN (SELECT label_key FROM _solution_label_keys)
    GROUP BY s.old_fingerprint, s.new_fingerprint, v.member.key
),
parameter_changes AS (
    SELECT
        old_fingerprint,
        new_fingerprint,
        string_agg(
            CASE
                WHEN parameter = 'ProblemType' THEN 'ProblemType differs'
                ELSE concat(parameter, ' ', coalesce(old_text, 'absent'), ' -> ', coalesce(new_text, 'absent'))
            END,
            -- First the keys that both have: the others mostly come with a new release of Tensile.
            '; ' ORDER BY old_text IS NULL OR new_text IS NULL, parameter
        ) AS text
    FROM parameter_pairs
    WHERE old_text IS DISTINCT FROM new_text
    GROUP BY old_fingerprint, new_fingerprint
),
-- Where no table chooses, the solutions themselves are what can differ.
tableless AS (
    SELECT p.old_file_id, p.new_file_id, p.new_path
    FROM paired AS p
    JOIN raw_logic_libraries AS a ON a.file_id = p.old_file_id
    JOIN raw_logic_libraries AS b ON b.file_id = p.new_file_id
    WHERE p.mismatch IS NULL AND coalesce(a.entry_count, 0) = 0 AND coalesce(b.entry_count, 0) = 0
),
candidates AS (
    SELECT t.new_path, s.fingerprint, s.line, s.name, false AS is_new
    FROM tableless AS t JOIN raw_logic_solutions AS s ON s.file_id = t.old_file_id
    UNION ALL
    SELECT t.new_path, s.fingerprint, s.line, s.name, true
    FROM tableless AS t JOIN raw_logic_solutions AS s ON s.file_id = t.new_file_id
)
SELECT
    x.new_path AS path,  -- The file, relative to its collection; the old one if there is no new one.
    coalesce(x.new_line, x.old_line) AS line,  -- The line in the new file; in the old file for what was removed.
    'size' AS subject,  -- `library`, `size` or `solution`.
    x.size AS item,  -- The library, size or solution that differs.
    x.change,  -- `added`, `removed`, `improved`, `regressed`, `changed` (only the solution) or `incomparable`.
    x.old_score AS old_value,  -- The best score in the old file.
    x.new_score AS new_value,  -- The best score in the new file.
    -- The unit of the scores; NULL if it is unknown, or not the same for both.
    CASE WHEN x.change = 'removed' THEN x.old_unit WHEN x.change = 'added' OR x.same_unit THEN x.new_unit END AS unit,
    -- The change of the score, in percent.
    CASE WHEN x.comparable THEN _change_pct(x.old_score, x.new_score) END AS change_pct,
    -- Why two things are not compared, and the parameters that changed.
    nullif(concat_ws('; ', CASE WHEN x.change = 'incomparable' THEN x.obstacle END, c.text), '') AS detail,
    x.m,  -- Rows of the result.
    x.n,  -- Columns of the result.
    x.batch,  -- Batch count.
    x.k  -- The summed dimension.
FROM moved AS x
LEFT JOIN parameter_changes AS c ON c.old_fingerprint = x.old_fingerprint AND c.new_fingerprint = x.new_fingerprint
UNION ALL BY NAME
SELECT
    coalesce(new_path, old_path) AS path,
    'library' AS subject,
    description AS item,
    CASE
        WHEN old_path IS NULL THEN 'added'
        WHEN new_path IS NULL THEN 'removed'
        WHEN mismatch IS NOT NULL THEN 'incomparable'
        ELSE 'changed'
    END AS change,
    coalesce(mismatch, 'LibraryType ' || old_library_type || ' -> ' || new_library_type) AS detail
FROM paired
WHERE mismatch IS NOT NULL OR old_library_type IS DISTINCT FROM new_library_type
UNION ALL BY NAME
SELECT
    new_path AS path,
    min(line) AS line,
    'solution' AS subject,
    coalesce(min(name), fingerprint) AS item,
    CASE WHEN bool_or(is_new) THEN 'added' ELSE 'removed' END AS change
FROM candidates
GROUP BY new_path, fingerprint
HAVING bool_or(is_new) = bool_and(is_new);
