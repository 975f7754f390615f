-- rule_cycle: no path of successors leads from a task back to it. One cycle stands for all those of its sequence.
-- Each stuck task waits for another stuck task, so a walk backwards from one of them ends in a cycle.
--
--     2 <-> 3 -> 1    The walk from 1 visits 1, 3 and 2. It comes to 3 twice, so 3 is on the cycle.
CREATE VIEW _dump_cycles AS
WITH RECURSIVE waiting AS MATERIALIZED (
    SELECT s.file_id, s.seq_no, s.successor AS task_id, min(s.task_id) AS waits_for, arg_min(s.line, s.task_id) AS line
    FROM _dump_knot_steps AS s
    SEMI JOIN (SELECT file_id, seq_no, task_id FROM _dump_places WHERE stuck) USING (file_id, seq_no, task_id)
    GROUP BY s.file_id, s.seq_no, s.successor
),
visits AS (
    SELECT file_id, seq_no, min(task_id) AS task_id, CAST(NULL AS BIGINT) AS came_from
    FROM waiting
    GROUP BY file_id, seq_no
    UNION
    SELECT v.file_id, v.seq_no, w.waits_for, v.task_id
    FROM visits AS v
    JOIN waiting AS w ON w.file_id = v.file_id AND w.seq_no = v.seq_no AND w.task_id = v.task_id
),
-- Once round the cycle, backwards, from the task that was visited twice.
lap AS (
    SELECT file_id, seq_no, task_id AS first_task, task_id, 0 AS step_no, CAST(NULL AS BIGINT) AS line
    FROM visits
    GROUP BY file_id, seq_no, task_id
    HAVING count(*) = 2
    UNION ALL
    SELECT l.file_id, l.seq_no, l.first_task, w.waits_for, l.step_no + 1, w.line
    FROM lap AS l
    JOIN waiting AS w ON w.file_id = l.file_id AND w.seq_no = l.seq_no AND w.task_id = l.task_id
    WHERE l.step_no = 0 OR l.task_id <> l.first_task
),
paths AS (
    SELECT
        file_id, seq_no, arg_max(line, step_no) AS line, list(task_id ORDER BY step_no DESC) AS task_ids,
        50 AS most_shown
    FROM lap
    GROUP BY file_id, seq_no
)
SELECT
    file_id, line, seq_no, task_ids[1] AS task_id, task_ids[2] AS other_task_id,
    array_to_string(task_ids, ' -> ') AS cycle_path,
    concat(
        'sequence ', seq_no, ': the cycle ', array_to_string(task_ids[:most_shown], ' -> '),
        CASE WHEN len(task_ids) > most_shown THEN concat(' -> ... (', len(task_ids) - 1, ' tasks)') END,
        ' can never run, and may hide races'
    ) AS message
FROM paths;
