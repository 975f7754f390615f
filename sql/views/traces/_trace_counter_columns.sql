-- The hardware counters that each trace has: its measurement columns, except the launch's own times.
CREATE VIEW _trace_counter_columns AS
SELECT c.file_id, c.column_no, c.heading, s.thousands_marks[c.column_no] AS thousands_mark
FROM _sheet_columns AS c
JOIN raw_traces AS t ON t.file_id = c.file_id
JOIN raw_sheets AS s ON s.file_id = c.file_id
WHERE c.role = 'measurement' AND NOT regexp_full_match(c.column_key, '(task)?(starttime|duration|waittime)\(us\)');
