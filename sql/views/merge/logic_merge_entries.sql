-- What `warehouse merge` does with each size of an increment: `FROM logic_merge_entries('base', 'increment', false)`.
-- Grain: one row per size and kind of solution in the increment, and per further entry of the base that it displaces.
-- Ties: the base stays, unless the merge is forced or the base has no score. A score of 0 is no measurement.
CREATE MACRO logic_merge_entries(base_collection, increment_collection, forced) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(base_collection, increment_collection, merging := true)
),
judged AS MATERIALIZED (
    SELECT
        old_file_id, new_file_id, old_path, new_path, size, old_entry_no, old_line, old_position, old_fingerprint, old_score,
        new_entry_no, new_line, new_position, new_fingerprint, new_score, other_entries,
        CASE
            WHEN old_entry_no IS NULL THEN 'added'
            WHEN identical THEN 'kept'
            WHEN old_score = 0 AND isfinite(new_score) THEN 'replaced'
            WHEN lacks_score THEN CASE WHEN forced THEN 'replaced' ELSE 'kept' END
            WHEN NOT same_unit THEN CASE WHEN forced THEN 'replaced' ELSE 'refused' END
            -- An infinite score is not a measurement, so it neither wins nor loses.
            WHEN old_score = new_score OR NOT (isfinite(old_score) AND isfinite(new_score))
                THEN CASE WHEN forced THEN 'replaced' ELSE 'kept' END
            WHEN new_score > old_score THEN 'improved'
            ELSE CASE WHEN forced THEN 'worsened' ELSE 'kept' END
        END AS outcome,
        CASE
            WHEN identical THEN NULL
            WHEN old_score = 0 AND new_score = 0 AND NOT forced
                THEN 'neither side has a score for some sizes, so the increment''s kernels are taken'
            WHEN new_score = 0 THEN CASE WHEN outcome = 'kept'
                THEN 'the increment has no score for some sizes, so the base is kept; --force takes the increment' END
            WHEN NOT same_unit THEN 'the merged file mixes scores in ' || units
            WHEN forced OR old_entry_no IS NULL THEN NULL
            WHEN NOT (isfinite(old_score) AND isfinite(new_score))
                THEN 'an infinite score cannot be compared, so the base is kept; --force takes the increment'
            WHEN new_unit IS NULL AND NOT lacks_score
                THEN 'the unit of the scores is unknown on both sides; they are compared as if it were the same'
        END AS caveat
    FROM _logic_entry_pairs('paired')
    WHERE new_entry_no IS NOT NULL
),
known AS (
    SELECT file_id, fingerprint, min(solution_position) AS solution_position
    FROM raw_logic_solutions
    GROUP BY file_id, fingerprint
),
-- The boxes of a merged Range library. They are tried in the order of their numbers, and only the first that holds a size.
boxes AS MATERIALIZED (
    SELECT
        f.old_file_id, r.entry_no, r.file_id = f.new_file_id AS is_new,
        [r.m_min, r.m_max, r.n_min, r.n_max, r.batch_min, r.batch_max, r.k_min, r.k_max] AS bounds,
        CAST(bounds AS VARCHAR) AS text
    FROM (SELECT DISTINCT old_file_id, new_file_id FROM judged) AS f
    JOIN raw_logic_ranges AS r ON r.file_id IN (f.old_file_id, f.new_file_id)
),
hidden AS (
    SELECT
        a.old_file_id,
        CASE WHEN b.is_new THEN b.entry_no ELSE a.entry_no END AS new_entry_no,
        min(printf('the range %s lies inside %s, which is tried first, so no size reaches it', b.text, a.text))
            AS caveat
    FROM boxes AS a
    JOIN boxes AS b ON b.old_file_id = a.old_file_id AND a.bounds < b.bounds
    WHERE (a.is_new OR b.is_new) AND list_bool_and(list_transform(
        [1, 3, 5, 7],
        lambda i: a.bounds[i] <= b.bounds[i] AND (a.bounds[i + 1] = -1 OR b.bounds[i + 1] BETWEEN 0 AND a.bounds[i + 1])
    ))
    GROUP BY a.old_file_id, new_entry_no
),
overtaken AS (
    SELECT old_path, new_path, size, new_entry_no, new_line, new_fingerprint, new_score, unnest(other_entries) AS other
    FROM judged
    WHERE outcome IN ('improved', 'worsened', 'replaced')
)
SELECT
    j.old_path AS path,  -- The base's file, relative to its collection.
    j.new_path AS increment_path,  -- The increment's file, relative to its collection.
    j.size,  -- The numbers of the size, and the calls that the solution is limited to.
    -- `added`, `improved` or `kept`; `replaced` where the base has no score; if forced, `worsened`, or `replaced` where
    -- neither score is better; `refused` where the units differ; `displaced` for a further entry of the base that would
    -- repeat or outrank the new one.
    j.outcome,
    j.old_score AS base_score,  -- The score in the base.
    j.new_score AS increment_score,  -- The score in the increment.
    j.old_entry_no AS entry_no,  -- The entry of the base, from 1.
    j.old_line AS line,  -- The line where the base's entry starts.
    j.old_position AS solution_position,  -- The position of the solution of the base's entry, from 0.
    j.new_entry_no AS increment_entry_no,  -- The entry of the increment.
    j.new_line AS increment_line,  -- The line where the increment's entry starts.
    j.new_fingerprint AS fingerprint,  -- Identifies the solution of the increment's entry across files.
    -- The solution of the base that equals the increment's solution, if there is one.
    CASE WHEN j.old_fingerprint = j.new_fingerprint THEN j.old_position ELSE s.solution_position END AS equal_position,
    j.outcome NOT IN ('kept', 'refused') AS applies,  -- Whether the base changes.
    coalesce(h.caveat, j.caveat) AS caveat  -- What is doubtful about the scores or the range, if anything.
FROM judged AS j
LEFT JOIN known AS s ON s.file_id = j.old_file_id AND s.fingerprint = j.new_fingerprint
LEFT JOIN hidden AS h ON h.old_file_id = j.old_file_id AND h.new_entry_no = j.new_entry_no AND j.outcome = 'added'
UNION ALL
SELECT
    old_path, new_path, size, 'displaced', other.score, new_score, other.entry_no, other.line, other.solution_position,
    new_entry_no, new_line, NULL, NULL, true, NULL
FROM overtaken
WHERE other.fingerprint = new_fingerprint OR other.score >= new_score;
