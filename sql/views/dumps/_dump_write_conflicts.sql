-- rule_cell_write_conflict: the cells with two writers that race, because no path of successors leads from either to
-- the other. The first broken link between writers is named. A cell counts if its slot is shared, or a writer reads it.
CREATE VIEW _dump_write_conflicts AS
WITH first_races AS (
    SELECT
        file_id, appearance,
        arg_min(least(task_id, other_task_id), writer_no) AS task_id,
        arg_min(greatest(task_id, other_task_id), writer_no) AS other_task_id
    FROM _dump_broken_links
    WHERE is_writer
    GROUP BY file_id, appearance
),
cells AS (
    SELECT file_id, appearance, seq_no, slot, cell, writer_count, read_by_writer, min(line) AS line
    FROM _dump_cell_users SEMI JOIN first_races USING (file_id, appearance)
    WHERE is_writer
    GROUP BY file_id, appearance, seq_no, slot, cell, writer_count, read_by_writer
),
shared_slots AS (
    SELECT file_id, slot
    FROM dump_op_slots JOIN _dumps USING (collection, path)
    GROUP BY file_id, slot
    HAVING min(direction) <> max(direction) AND min(func_key) <> max(func_key)
)
SELECT
    c.file_id, c.appearance, c.line, c.seq_no, c.slot, c.cell, r.task_id, r.other_task_id, c.writer_count,
    concat(
        'sequence ', c.seq_no, ': ', c.writer_count, ' tasks write the cell, and nothing orders tasks ',
        r.task_id, ' and ', r.other_task_id
    ) AS message
FROM cells AS c
JOIN first_races AS r ON r.file_id = c.file_id AND r.appearance = c.appearance
LEFT JOIN shared_slots AS s ON s.file_id = c.file_id AND s.slot = c.slot
WHERE c.read_by_writer OR s.slot IS NOT NULL;
