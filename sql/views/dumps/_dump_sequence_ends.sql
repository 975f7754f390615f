-- Each sequence that has tasks, with its highest task id and its last line.
CREATE VIEW _dump_sequence_ends AS
SELECT file_id, seq_no, max(task_id) AS last_task_id, max(line) AS last_line
FROM raw_dump_tasks
GROUP BY file_id, seq_no;
