-- rule_missing_successor: each successor is a task of the same sequence.
CREATE VIEW _dump_missing_successors AS
WITH steps AS (
    SELECT file_id, line, seq_no, task_id, unnest(successors) AS successor
    FROM raw_dump_tasks
)
SELECT DISTINCT
    s.file_id, s.line, s.seq_no, s.task_id, s.successor,
    concat('sequence ', s.seq_no, ', task ', s.task_id, ': its successor ', s.successor, ' is not listed') AS message
FROM steps AS s
ANTI JOIN raw_dump_tasks AS t ON t.file_id = s.file_id AND t.seq_no = s.seq_no AND t.task_id = s.successor;
