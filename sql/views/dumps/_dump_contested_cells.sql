-- rule_cell_write_conflict, first step: the cells of a sequence whose writers must run one after another.
-- `appearance` is the place of a cell's first write in the file. It identifies the cell, and orders the report.
-- DuckDB only: it numbers the items of a list.
CREATE VIEW _dump_contested_cells AS
WITH touched AS (
    SELECT
        a.file_id, a.line, a.seq_no, a.slot, a.task_id, a.access_type, a.all_concrete,
        16777216 AS max_cells_per_line,
        generate_subscripts(a.cells, 1) AS cell_no,
        unnest(a.cells) AS cell
    FROM raw_dump_accesses AS a
    SEMI JOIN raw_dump_cell_tables AS c
        ON c.file_id = a.file_id AND c.slot = a.slot AND lower(c.stitch_policy) = 'partial'
),
writers AS (
    SELECT
        file_id, seq_no, slot, cell, task_id,
        min(line) FILTER (WHERE access_type = 'W') AS first_line,
        min(line * max_cells_per_line + cell_no) FILTER (WHERE access_type = 'W') AS appearance,
        arg_min(all_concrete, line) FILTER (WHERE access_type = 'W') <> 0 AS concrete,
        bool_or(access_type = 'R') AS also_reads
    FROM touched
    GROUP BY file_id, seq_no, slot, cell, task_id
    HAVING bool_or(access_type = 'W')
),
written_cells AS (
    SELECT
        file_id, seq_no, slot, cell,
        min(appearance) AS appearance, min(first_line) AS line,
        4096 AS max_writers,  -- PyPTO does not check a cell that has more.
        list_sort(list(task_id)) AS task_ids,
        bool_or(also_reads) AS read_by_writer
    FROM writers
    GROUP BY file_id, seq_no, slot, cell
    HAVING count(*) BETWEEN 2 AND max_writers AND bool_and(concrete)
),
shared_slots AS (
    SELECT file_id, slot
    FROM dump_op_slots JOIN _dumps USING (collection, path)
    GROUP BY file_id, slot
    HAVING min(direction) <> max(direction) AND min(func_key) <> max(func_key)
)
SELECT w.file_id, w.seq_no, w.slot, w.cell, w.appearance, w.line, w.task_ids
FROM written_cells AS w
LEFT JOIN shared_slots AS s ON s.file_id = w.file_id AND s.slot = w.slot
WHERE w.read_by_writer OR s.slot IS NOT NULL;
