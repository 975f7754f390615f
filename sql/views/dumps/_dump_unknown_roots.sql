-- rule_root_hash: static_topo.csv has each root hash that a task has. The first task with a hash stands for all.
CREATE VIEW _dump_unknown_roots AS
SELECT
    t.file_id, min(t.line) AS line, arg_min(t.seq_no, t.line) AS seq_no, arg_min(t.task_id, t.line) AS task_id,
    concat(
        'sequence ', arg_min(t.seq_no, t.line), ', task ', arg_min(t.task_id, t.line),
        ': static_topo.csv lacks the root hash ', t.root_hash, ' (tasks with it: ', count(*),
        '); the two files may come from different runs'
    ) AS message
FROM raw_dump_tasks AS t
ANTI JOIN raw_dump_static_ops AS o ON o.file_id = t.file_id AND o.root_hash = t.root_hash
WHERE t.root_hash IS NOT NULL
GROUP BY t.file_id, t.root_hash;
