-- The findings in logic files, each with what it is about in terms that outlast a renumbering.
-- An empty file is left out, because `check` reports it as a file that cannot be read.
-- DuckDB only: it serves one command.
CREATE VIEW _logic_check_findings AS
WITH kept_solutions AS (
    SELECT fingerprint
    FROM raw_logic_solutions JOIN raw_files USING (file_id)
    GROUP BY fingerprint
    HAVING min(collection) <> max(collection)
)
SELECT
    x.collection, x.path, x.line, x.severity, x.rule, x.message, x.fixable,
    CASE
        WHEN x.rule IN ('wrong_isa', 'wrong_type') THEN ''  -- One finding stands for many solutions.
        WHEN x.entry_no IS NOT NULL THEN _logic_size_text(e.m, e.n, e.batch, e.k, e.more_numbers, e.leading_dims)
        ELSE s.fingerprint
    END AS about,
    CASE WHEN about = s.fingerprint THEN s.name END AS about_name,
    -- A solution that both sides have was not rewritten, even if it moved into the place of another.
    CASE WHEN about = s.fingerprint AND kept.fingerprint IS NULL THEN s.solution_position END AS about_place
FROM logic_findings AS x
JOIN raw_files AS f ON f.collection = x.collection AND f.path = x.path
LEFT JOIN _logic_entries AS e ON e.file_id = f.file_id AND e.entry_no = x.entry_no
LEFT JOIN raw_logic_solutions AS s ON s.file_id = f.file_id AND s.solution_position = x.solution_position
LEFT JOIN kept_solutions AS kept ON kept.fingerprint = s.fingerprint
WHERE x.rule <> 'empty_file';
