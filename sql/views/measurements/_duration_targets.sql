-- The column of an operator file that takes a duration of some `quantity`: the one of that quantity, else the file's
-- first choice. A benchmark's duration never goes into a Profiling column; without a row here, a column is added.
CREATE MACRO _duration_targets(quantities) AS TABLE
SELECT d.file_id, q.quantity, d.column_no, d.heading, d.unit_us
FROM _duration_columns AS d
JOIN (SELECT DISTINCT quantity FROM query_table(quantities)) AS q
    ON starts_with(q.quantity, 'profiling') OR NOT starts_with(d.quantity, 'profiling')
QUALIFY row_number() OVER (PARTITION BY d.file_id, q.quantity ORDER BY d.quantity <> q.quantity, d.choice_no) = 1;
