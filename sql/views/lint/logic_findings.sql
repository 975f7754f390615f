-- What `warehouse lint` finds in logic files. Twins, two entries of a size whose solutions differ in LdcEqualsLdd, are
-- deliberate and no finding.
-- Grain: one row per finding.
CREATE VIEW logic_findings AS
WITH findings AS (
    SELECT file_id, line, entry_no, solution_position, rule, message FROM _logic_entry_findings
    UNION ALL
    SELECT file_id, line, NULL, solution_position, rule, message FROM _logic_solution_findings
    UNION ALL
    SELECT file_id, line, NULL, solution_position, rule, message FROM _logic_spelling_findings
    UNION ALL
    -- No loader can tell what it was. Among logic files, it is most likely one whose writing failed.
    SELECT file_id, NULL, NULL, NULL, 'empty_file', 'the file is empty; restore it, or remove it'
    FROM raw_files
    WHERE status = 'skipped' AND bytes = 0 AND (lower(path) LIKE '%.yaml' OR lower(path) LIKE '%.yml')
        AND collection IN (SELECT collection FROM raw_files WHERE kind = 'logic')
),
judgements AS (
    SELECT rule, severity, has_fix
    FROM (VALUES
        ('duplicate_solution', 'defect', true),
        ('unused_solution', 'defect', true),
        ('misnumbered_solution', 'defect', true),
        ('repeated_entry', 'defect', true),
        ('missing_solution', 'defect', false),
        ('empty_file', 'defect', false),
        ('competing_entry', 'warning', false),
        ('infinite_score', 'warning', false),
        ('misplaced_library', 'warning', false),
        ('stray_comma', 'warning', false),
        ('missing_blank', 'warning', false),
        ('problem_type_conflict', 'warning', false),
        ('alternative_entry', 'note', false)
    ) AS rules (rule, severity, has_fix)
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    x.line,  -- Where the entry, solution or part of the header starts; NULL for a whole file.
    j.severity,  -- `defect`, `warning`, or `note` for what can be deliberate.
    x.rule,  -- A stable name, such as `duplicate_solution`.
    x.message,  -- What was found.
    j.has_fix AND ok.file_id IS NOT NULL AS fixable,  -- Whether `warehouse lint --fix` mends it.
    x.entry_no,  -- The entry concerned, if any.
    x.solution_position  -- The solution concerned, if any.
FROM findings AS x
JOIN judgements AS j ON j.rule = x.rule
JOIN raw_files AS f ON f.file_id = x.file_id
LEFT JOIN _logic_fixable_files AS ok ON ok.file_id = x.file_id;
