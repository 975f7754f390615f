-- The entries of the sizes in which ours and theirs differ, and whose entries the merge takes.
-- A size is changed if it has other entries, solutions or scores, or if its solution was tuned in place.
-- Leading dimensions and restrictions make two sizes of one only where a file has entries that differ in them.
-- So adding [64, 64, 1, 8] conflicts with adding [64, 64, 1, 8, 64, 64, 64, 8].
-- DuckDB only: it serves one command.
CREATE VIEW _three_way_entries AS
WITH tunings AS (
    SELECT side, solution_id, string_agg(parameter || '=' || new_text, ' ' ORDER BY parameter) AS tuning
    FROM _three_way_edits
    WHERE is_tuning
    GROUP BY side, solution_id
),
listed AS (
    SELECT
        s.side, e.entry_no, e.line, e.leading_dims, e.score, s.solution_id, t.tuning,
        _logic_size_text(e.m, e.n, e.batch, e.k, e.more_numbers, '') AS numbers,
        _logic_size_text(e.m, e.n, e.batch, e.k, e.more_numbers, e.leading_dims) AS size,
        concat(e.leading_dims, '; ', e.ldc_equals_ldd, '; ', e.assertions) AS variant,
        min(variant) OVER in_file <> max(variant) OVER in_file AS has_variants
    FROM _logic_entries AS e
    JOIN _three_way_solutions AS s USING (file_id, solution_position)
    LEFT JOIN tunings AS t ON t.side = s.side AND t.solution_id = s.solution_id
    WINDOW in_file AS (PARTITION BY s.side, e.m, e.n, e.batch, e.k, e.more_numbers)
),
keyed AS MATERIALIZED (
    SELECT
        side, entry_no, line, size, leading_dims, score, solution_id, tuning, numbers,
        CASE WHEN bool_or(has_variants) OVER (PARTITION BY numbers) THEN variant ELSE '' END AS variant_key,
        concat(leading_dims, '; ', solution_id, '; ', score, '; ', tuning) AS content
    FROM listed
),
decided AS MATERIALIZED (
    SELECT
        numbers, variant_key,
        _three_way_winner(
            string_agg(content, ' ' ORDER BY entry_no) FILTER (WHERE side = 'base'),
            string_agg(content, ' ' ORDER BY entry_no) FILTER (WHERE side = 'ours'),
            string_agg(content, ' ' ORDER BY entry_no) FILTER (WHERE side = 'theirs')
        ) AS winner,
        bool_or(side = 'base') AS in_base, bool_or(side = 'ours') AS in_ours, bool_or(side = 'theirs') AS in_theirs
    FROM keyed
    GROUP BY numbers, variant_key
),
-- If both sides gave a size another variant, each has removed the old one, and neither has seen the other's.
replaced AS (
    SELECT numbers
    FROM decided
    GROUP BY numbers
    HAVING bool_or(in_base AND NOT in_ours AND NOT in_theirs) AND bool_or(NOT in_base AND in_ours <> in_theirs)
)
SELECT
    e.side, e.entry_no, e.line, e.size, e.score, e.solution_id, e.tuning, numbers,
    CASE WHEN numbers IN (SELECT numbers FROM replaced) THEN 'conflict' ELSE d.winner END AS winner,
    -- The entries of ours and theirs that take each other's place have the same `slot`.
    concat(e.size, variant_key, '; ', row_number() OVER (PARTITION BY e.side, e.size, variant_key ORDER BY e.entry_no))
        AS slot
FROM keyed AS e
JOIN decided AS d USING (numbers, variant_key)
WHERE d.winner <> 'both';
