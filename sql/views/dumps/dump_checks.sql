-- Which rules can be checked for each dump. A rule that cannot be checked has no findings, but it has not passed.
-- Grain: one row per (collection, path, rule).
CREATE VIEW dump_checks AS
WITH contents AS (
    SELECT
        c.file_id, c.op_bits,
        c.has_task_rows AND c.has_cell_rows AND c.has_access_rows AND c.has_access_cells AS can_have_cells,
        MAP {
            'tasks': CASE
                WHEN NOT c.has_tasks THEN 'dyn_topo.txt'
                WHEN NOT c.has_task_rows THEN 'rows in dyn_topo.txt'
                WHEN g.file_id IS NOT NULL THEN 'the rest of dyn_topo.txt'
            END,
            'hashes': CASE WHEN c.has_task_rows AND NOT c.has_hashes THEN 'the column rootHash of dyn_topo.txt' END,
            'counts': CASE WHEN c.has_tasks AND NOT c.has_static_counts
                THEN 'the column staticSuccCount of dyn_topo.txt' END,
            'ops': CASE
                WHEN NOT c.has_static_ops THEN 'static_topo.csv'
                WHEN NOT c.has_static_rows THEN 'rows in static_topo.csv'
            END,
            'edges': CASE
                WHEN NOT c.has_edges THEN 'dyn_stitch_edges.csv'
                WHEN NOT c.has_edge_rows THEN 'rows in dyn_stitch_edges.csv'
            END,
            'cells': CASE
                WHEN NOT c.has_cell_tables THEN 'slot_cell_table.csv'
                WHEN NOT c.has_cell_rows THEN 'rows in slot_cell_table.csv'
            END,
            'accesses': CASE
                WHEN NOT c.has_accesses THEN 'dyn_slot_access.csv'
                -- Without these columns there would be one task, or no cell, and so never a finding.
                WHEN NOT c.has_access_tasks THEN 'the column taskId of dyn_slot_access.csv'
                WHEN NOT c.has_access_cells THEN 'the column cellIdxList of dyn_slot_access.csv'
                WHEN NOT c.has_access_rows THEN 'rows in dyn_slot_access.csv'
            END,
            'writes': CASE WHEN can_have_cells AND NOT c.has_partial_writes THEN 'a write of a partial slot' END,
            'reads': CASE WHEN can_have_cells AND NOT c.has_partial_reads THEN 'a read of a partial slot' END
        } AS lacking
    FROM _dump_contents AS c
    LEFT JOIN (SELECT DISTINCT file_id FROM _dump_gaps WHERE kind = 'cut') AS g ON g.file_id = c.file_id
),
judged AS (
    SELECT
        c.file_id, c.op_bits, r.rule, r.category,
        nullif(array_to_string(list_transform(r.needs, lambda need: c.lacking[need]), ', '), '') AS lacks
    FROM contents AS c
    CROSS JOIN _dump_rules AS r
)
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    n.rule,  -- The rule. PyPTO's three have its names.
    n.category,  -- The category of the rule's findings.
    n.lacks IS NULL AS checked,  -- Whether the dump has all that the rule needs.
    n.lacks,  -- The files, columns and rows that the rule needs and the dump does not have; NULL if the rule is checked.
    n.op_bits  -- How many low bits of a task id were read as the op index.
FROM judged AS n
JOIN _dumps AS d ON d.file_id = n.file_id;
