-- rule_repeated_task: a sequence lists each task once.
CREATE VIEW _dump_repeated_tasks AS
SELECT
    file_id, max(line) AS line, seq_no, task_id,
    concat(
        'sequence ', seq_no, ', task ', task_id, ': listed ', count(*), ' times, first on line ', min(line),
        '; only the successors of the last row are followed'
    ) AS message
FROM raw_dump_tasks
GROUP BY file_id, seq_no, task_id
HAVING count(*) > 1;
