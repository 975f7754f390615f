-- rule_unordered_read: a task reads cells that another writes, and no path of successors leads from either to the other.
-- There is a row for each reader, writer and slot. A reader that also writes the cell is left to the rule on writes.
-- Only a read with a broken link, or of a cell whose writers have one, can be unordered. It is compared with more writers.
CREATE VIEW _dump_unordered_reads AS
WITH broken AS MATERIALIZED (
    SELECT file_id, appearance, task_id, is_writer
    FROM _dump_broken_links
),
users AS MATERIALIZED (
    SELECT file_id, seq_no, slot, cell, appearance, writer_count, line, task_id, is_writer, place, stuck, writer_no,
        32 AS writers_each_side  -- Keeps the work and the findings from growing with readers times writers.
    FROM _dump_cell_users SEMI JOIN broken USING (file_id, appearance)
),
suspects AS (
    SELECT file_id, appearance, task_id
    FROM broken
    UNION
    SELECT file_id, appearance, task_id
    FROM users SEMI JOIN (SELECT file_id, appearance FROM broken WHERE is_writer) USING (file_id, appearance)
),
wanted AS (
    SELECT
        file_id, seq_no, slot, cell, appearance, writer_count, line, task_id, place, stuck,
        unnest(generate_series(
            greatest(writer_no + 1 - writers_each_side, 1), least(writer_no + writers_each_side, writer_count)
        )) AS other_no
    FROM users SEMI JOIN suspects USING (file_id, appearance, task_id)
    WHERE NOT is_writer
),
pairs AS MATERIALIZED (
    SELECT
        u.file_id, u.seq_no, u.slot, u.task_id, w.task_id AS other_task_id,
        min(u.line) AS line, min(u.cell) AS cell, arg_min(u.writer_count, u.cell) AS writer_count, count(*) AS cell_count,
        min(CASE WHEN u.place < w.place THEN u.task_id ELSE w.task_id END) AS origin,
        min(CASE WHEN u.place < w.place THEN w.task_id ELSE u.task_id END) AS goal,
        min(least(u.place, w.place)) AS origin_place, min(greatest(u.place, w.place)) AS goal_place,
        max(greatest(u.place + CAST(u.stuck AS BIGINT), w.place + CAST(w.stuck AS BIGINT))) AS horizon
    FROM wanted AS u
    JOIN users AS w ON w.file_id = u.file_id AND w.appearance = u.appearance AND w.writer_no = u.other_no AND w.is_writer
    WHERE u.place <> w.place
    GROUP BY u.file_id, u.seq_no, u.slot, u.task_id, w.task_id
),
tasks AS MATERIALIZED (
    SELECT file_id, seq_no, task_id, successors, place
    FROM _dump_placed_graph SEMI JOIN pairs USING (file_id, seq_no)
)
SELECT
    p.file_id, p.line, p.seq_no, p.slot, p.cell, p.task_id, p.other_task_id, p.writer_count,
    concat(
        'sequence ', p.seq_no, ': task ', p.task_id, ' reads ',
        CASE WHEN p.cell_count = 1 THEN 'a cell' ELSE concat(p.cell_count, ' cells') END,
        ' that task ', p.other_task_id, ' writes, and nothing orders them'
    ) AS message
FROM _dump_without_path('pairs', 'tasks') AS p;
