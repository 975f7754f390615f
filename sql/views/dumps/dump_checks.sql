-- Which rules can be checked for each dump. A rule that cannot be checked has no findings, but it has not passed.
-- Grain: one row per (collection, path, rule).
CREATE VIEW dump_checks AS
WITH rules AS (
    SELECT 'rule_cell_write_conflict' AS rule, 'ConcurrentWriteOverlap' AS category
    UNION ALL SELECT 'rule_static_integrity', 'MissingDependency'
    UNION ALL SELECT 'rule_stitch_legality', 'IllegalReadWriteLinkage'
),
needs AS (
    SELECT d.file_id, d.op_bits, r.rule, r.category, nullif(concat_ws(
        ', ',
        CASE WHEN r.rule <> 'rule_stitch_legality' AND NOT d.has_tasks THEN 'dyn_topo.txt' END,
        CASE WHEN r.rule = 'rule_static_integrity' AND d.has_tasks AND NOT d.has_static_counts
            THEN 'the column staticSuccCount of dyn_topo.txt' END,
        CASE WHEN NOT d.has_static_ops THEN 'static_topo.csv' END,
        CASE WHEN r.rule = 'rule_cell_write_conflict' AND NOT d.has_cell_tables THEN 'slot_cell_table.csv' END,
        CASE WHEN r.rule = 'rule_cell_write_conflict' AND NOT d.has_accesses THEN 'dyn_slot_access.csv' END,
        -- Without these columns there would be one writer, or no cell, and so never a finding.
        CASE WHEN r.rule = 'rule_cell_write_conflict' AND d.has_accesses AND NOT d.has_access_tasks
            THEN 'the column taskId of dyn_slot_access.csv' END,
        CASE WHEN r.rule = 'rule_cell_write_conflict' AND d.has_accesses AND NOT d.has_access_cells
            THEN 'the column cellIdxList of dyn_slot_access.csv' END
    ), '') AS lacks
    FROM raw_dumps AS d
    CROSS JOIN rules AS r
)
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    n.rule,  -- The rule, as PyPTO names it.
    n.category,  -- The category of the rule's findings.
    n.lacks IS NULL AS checked,  -- Whether the dump has all that the rule needs.
    n.lacks,  -- The files and columns that the rule needs and the dump does not have; NULL if the rule is checked.
    n.op_bits  -- How many low bits of a task id were read as the op index.
FROM needs AS n
JOIN _dumps AS d ON d.file_id = n.file_id;
