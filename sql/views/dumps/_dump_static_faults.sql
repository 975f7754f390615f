-- rule_static_integrity: a task's op is declared, and its static successors are, as a set, those of the op.
CREATE VIEW _dump_static_faults AS
WITH compared AS (
    SELECT
        t.file_id, t.line, t.seq_no, t.task_id, t.func_key, t.op_idx,
        t.successors[:t.static_count] AS actual,
        list_transform(o.successors, lambda op: (t.task_id - t.op_idx) | op) AS expected
    FROM _dump_tasks AS t
    LEFT JOIN _dump_static_ops AS o ON o.file_id = t.file_id AND o.func_key = t.func_key AND o.op_idx = t.op_idx
),
differences AS (
    SELECT
        file_id, line, seq_no, task_id, func_key, op_idx,
        expected IS NULL AS undeclared,
        list_sort(list_distinct(list_filter(expected, lambda id: NOT list_contains(actual, id)))) AS missing,
        list_sort(list_distinct(list_filter(actual, lambda id: NOT list_contains(expected, id)))) AS unexpected
    FROM compared
    -- Nearly all lists are equal item for item, which is much cheaper to see.
    WHERE actual IS DISTINCT FROM expected
)
SELECT
    file_id, line, seq_no, task_id,
    concat(
        'sequence ', seq_no, ', task ', task_id, ' (function ', func_key, ', op ', op_idx, '): ',
        CASE WHEN undeclared THEN 'static_topo.csv does not declare this op' ELSE concat_ws(
            '; ',
            'lacks the static successors ' || nullif(array_to_string(missing, ', '), ''),
            'has the undeclared static successors ' || nullif(array_to_string(unexpected, ', '), '')
        ) END
    ) AS message
FROM differences
WHERE undeclared OR len(missing) + len(unexpected) > 0;
