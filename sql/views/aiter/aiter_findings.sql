-- What `warehouse lint` finds in AITER's tuned tables.
-- Grain: one row per finding.
-- DuckDB only: keys are built from lists.
CREATE VIEW aiter_findings AS
WITH findings AS (
    -- A rule is a view named `_aiter_lint_<rule>` with these columns. The catalog repeats the next line for each.
    SELECT 'EACH' AS rule, severity, has_fix, file_id, line, key, message FROM _aiter_lint_EACH
)
SELECT
    t.collection,  -- The synced folder that holds the file.
    t.path,  -- The file, relative to its collection.
    x.line,  -- The row's line; NULL for a whole file.
    x.severity,  -- `defect`, `warning`, or `note` for something that can be intended.
    x.rule,  -- The stable name of the lint rule, such as `duplicate_key`.
    x.message,  -- What the rule found.
    x.has_fix AS fixable,  -- Whether `warehouse lint --fix` fixes the finding.
    x.key,  -- The row's key, such as `gfx=gfx950 cu_num=256 M=16 N=64 K=4096`; NULL for a whole file.
    t.family  -- The tables that AITER reads as one, such as `bf16_tuned_gemm`.
FROM findings AS x
JOIN _aiter_tables AS t ON t.file_id = x.file_id;
