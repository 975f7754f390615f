-- Each task once, with its successors. Of repeated rows, the last counts.
CREATE VIEW _dump_graph AS
SELECT t.file_id, t.line, t.seq_no, t.task_id, t.successors
FROM raw_dump_tasks AS t
LEFT JOIN _dump_repeated_tasks AS r ON r.file_id = t.file_id AND r.seq_no = t.seq_no AND r.task_id = t.task_id
WHERE r.line IS NULL OR r.line = t.line;
