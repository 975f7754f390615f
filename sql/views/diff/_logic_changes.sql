-- The rows of `logic_diff` that compare what the files say. `logic_reroutes` has those about what runs.
CREATE MACRO _logic_changes(old_collection, new_collection, threshold_pct) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(old_collection, new_collection)
),
-- Synced files with equal bytes need no closer look.
edited AS MATERIALIZED (
    SELECT p.*
    FROM paired AS p
    JOIN raw_files AS a ON a.file_id = p.old_file_id
    JOIN raw_files AS b ON b.file_id = p.new_file_id
    WHERE coalesce(a.sha256 <> b.sha256, true)
),
moved AS MATERIALIZED (
    SELECT
        new_path, old_line, new_line, size, m, n, batch, k, same_unit, old_unit, new_unit, old_score, new_score,
        old_fingerprint, new_fingerprint, only_for,
        same_unit AND isfinite(old_score) AND isfinite(new_score) AND NOT lacks_score AS comparable,
        CASE
            WHEN old_score = new_score OR old_entry_no IS NULL OR new_entry_no IS NULL THEN NULL
            WHEN new_score = 0 THEN 'the score was lost'
            WHEN old_score = 0 THEN 'it had no score before'
            WHEN NOT same_unit THEN 'scores in ' || units
            WHEN NOT comparable THEN 'a score is not finite'
        END AS obstacle,
        CASE
            WHEN old_entry_no IS NULL THEN 'added'
            WHEN new_entry_no IS NULL THEN 'removed'
            WHEN lacks_score THEN 'changed'
            WHEN old_score <> new_score AND NOT comparable THEN 'incomparable'
            WHEN old_score <> new_score AND _moved(old_score, new_score, threshold_pct)
                THEN CASE WHEN new_score > old_score THEN 'improved' ELSE 'regressed' END
            WHEN old_fingerprint IS DISTINCT FROM new_fingerprint THEN 'changed'
        END AS change
    FROM _logic_entry_pairs('edited')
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
    SELECT fingerprint, unnest(_json_settings(any_value(parameters))) AS member
    FROM raw_logic_solutions
    SEMI JOIN swap_sides USING (fingerprint)
    GROUP BY fingerprint
),
parameter_pairs AS (
    SELECT
        s.old_fingerprint,
        s.new_fingerprint,
        v.member.key AS parameter,
        max(v.member.text) FILTER (WHERE NOT s.is_new) AS old_text,
        max(v.member.text) FILTER (WHERE s.is_new) AS new_text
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
            _change_text(parameter, old_text, new_text),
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
    FROM edited AS p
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
    x.new_path AS path,
    coalesce(x.new_line, x.old_line) AS line,
    'size' AS subject,
    x.size AS item,
    x.change,
    x.old_score AS old_value,
    x.new_score AS new_value,
    CASE WHEN x.change = 'removed' THEN x.old_unit WHEN x.change = 'added' OR x.same_unit THEN x.new_unit END AS unit,
    CASE WHEN x.comparable THEN _change_pct(x.old_score, x.new_score) END AS change_pct,
    nullif(concat_ws('; ', x.obstacle, c.text), '') AS detail,
    x.m, x.n, x.batch, x.k
FROM moved AS x
LEFT JOIN parameter_changes AS c ON c.old_fingerprint = x.old_fingerprint AND c.new_fingerprint = x.new_fingerprint
UNION ALL BY NAME
-- Entries with different restrictions are not paired, so a regression could hide behind a removal and an addition.
SELECT
    new_path AS path, arg_max(new_line, (new_score, -new_line)) FILTER (change = 'added') AS line, 'size' AS subject,
    arg_max(size, (new_score, -new_line)) FILTER (change = 'added') AS item, 'incomparable' AS change,
    max(old_score) AS old_value, max(new_score) AS new_value,
    'the score is lower, but the solutions have different restrictions' AS detail,
    m, n, batch, k
FROM moved
WHERE moved.change IN ('added', 'removed') AND same_unit AND m IS NOT NULL
GROUP BY new_path, m, n, batch, k
HAVING min(only_for) <> max(only_for) AND new_value > 0 AND new_value < old_value AND isfinite(old_value)
    AND _moved(old_value, new_value, threshold_pct)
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
    coalesce(mismatch, 'renamed from ' || CASE WHEN is_renamed THEN old_path END) AS detail
FROM paired
WHERE mismatch IS NOT NULL OR old_path IS NULL OR new_path IS NULL OR is_renamed
UNION ALL BY NAME
SELECT
    h.new_path AS path,
    CASE
        WHEN starts_with(h.setting.key, 'ProblemType.') THEN r.problem_type_line
        WHEN h.setting.key = 'LibraryType' THEN r.library_type_line
        ELSE 1
    END AS line,
    'header' AS subject,
    h.setting.key AS item,
    'changed' AS change,
    _change_text(h.setting.key, h.setting.old_text, h.setting.new_text) AS detail
FROM (SELECT new_file_id, new_path, unnest(differences) AS setting FROM paired) AS h
JOIN raw_logic_libraries AS r ON r.file_id = h.new_file_id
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
