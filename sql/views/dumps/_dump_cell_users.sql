-- The rules on races, first step: the tasks that write or read each cell that is checked, in the order of their places.
-- `appearance` is where a cell is first written in the file. It identifies the cell, and orders the report.
-- `writer_no` counts the cell's writers up to this task, so for a reader it names the writer before it.
-- DuckDB only: it numbers the items of a list.
CREATE VIEW _dump_cell_users AS
WITH reused_slots AS (
    SELECT file_id, seq_no, slot
    FROM _dump_edge_sequences
    JOIN (
        SELECT file_id, slot, producer_task_id, consumer_task_id
        FROM raw_dump_edges SEMI JOIN raw_dump_cell_tables USING (file_id, slot)
        WHERE contains(lower(stitch_kind), 'reuse')
    ) USING (file_id, producer_task_id, consumer_task_id)
),
touched AS (
    SELECT
        file_id, line, seq_no, slot, task_id, writes, all_concrete <> 0 AS concrete,
        16777216 AS max_cells_per_line,
        generate_subscripts(cells, 1) AS cell_no,
        unnest(cells) AS cell
    FROM _dump_partial_accesses ANTI JOIN reused_slots USING (file_id, seq_no, slot)
),
users AS (
    SELECT
        file_id, seq_no, slot, cell, task_id,
        bool_or(writes) AS is_writer,
        bool_or(NOT writes) AS is_reader,
        coalesce(min(CASE WHEN writes THEN line END), min(CASE WHEN concrete THEN line END)) AS first_line,
        min(CASE WHEN writes THEN line * max_cells_per_line + cell_no END) AS first_write,
        min(CASE WHEN writes AND NOT concrete THEN line END) AS first_vague_line
    FROM touched
    GROUP BY file_id, seq_no, slot, cell, task_id
    HAVING bool_or(writes OR concrete)
),
cells AS (
    SELECT
        file_id, seq_no, slot, cell,
        min(first_write) AS appearance,
        count(first_write) AS writer_count,
        bool_or(is_writer AND is_reader) AS read_by_writer,
        4096 AS max_writers  -- PyPTO does not check a cell that has more.
    FROM users
    GROUP BY file_id, seq_no, slot, cell
    HAVING count(*) > 1 AND writer_count BETWEEN 1 AND max_writers
        AND bool_and(first_vague_line IS DISTINCT FROM first_line)
)
SELECT
    u.file_id, u.seq_no, u.slot, u.cell, c.appearance, c.writer_count, c.read_by_writer,
    u.task_id, u.first_line AS line, u.is_writer,
    coalesce(p.place, u.task_id) AS place,
    coalesce(p.stuck, false) AS stuck,
    count(u.first_write) OVER (
        PARTITION BY u.file_id, c.appearance ORDER BY coalesce(p.place, u.task_id), u.task_id ROWS UNBOUNDED PRECEDING
    ) AS writer_no
FROM users AS u
JOIN cells AS c ON c.file_id = u.file_id AND c.seq_no = u.seq_no AND c.slot = u.slot AND c.cell = u.cell
LEFT JOIN _dump_places AS p ON p.file_id = u.file_id AND p.seq_no = u.seq_no AND p.task_id = u.task_id;
