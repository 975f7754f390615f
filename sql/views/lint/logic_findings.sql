-- What `warehouse lint` finds in logic files. Two entries of a size whose solutions differ in LdcEqualsLdd are intended,
-- and are not reported.
-- Grain: one row per finding.
CREATE VIEW logic_findings AS
WITH findings AS (
    -- A rule is a view named `_lint_<rule>` with these columns. The catalog repeats the next line for each such view.
    SELECT 'EACH' AS rule, severity, has_fix, file_id, line, entry_no, solution_position, message FROM _lint_EACH
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    x.line,  -- The line where the entry, solution or part of the header starts; NULL for a whole file.
    x.severity,  -- `defect`, `warning`, or `note` for something that can be intended.
    x.rule,  -- The stable name of the lint rule, such as `duplicate_solution`.
    x.message,  -- What the rule found.
    x.has_fix AND ok.file_id IS NOT NULL AS fixable,  -- Whether `warehouse lint --fix` fixes the finding.
    x.entry_no,  -- The entry that the finding is about, from 1; NULL if it is not about an entry.
    x.solution_position  -- The solution that the finding is about, from 0; NULL if it is not about a solution.
FROM findings AS x
JOIN raw_files AS f ON f.file_id = x.file_id
LEFT JOIN _logic_fixable_files AS ok ON ok.file_id = x.file_id;
