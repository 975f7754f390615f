-- The signs that part of a dump is lost. A `cut` task file and an `empty` file make it incomplete; a `note` does not.
-- Accesses are written while a sequence is stitched, and tasks after that. So the last sequence of a run that was
-- stopped has accesses and no tasks. Any other sequence without tasks has lost them.
-- DuckDB only: it materializes steps.
CREATE VIEW _dump_gaps AS
WITH listed AS MATERIALIZED (
    SELECT file_id, seq_no, last_task_id, last_line
    FROM _dump_sequence_ends
),
accessed AS MATERIALIZED (
    SELECT file_id, seq_no, max(task_id) AS last_task_id
    FROM raw_dump_accesses
    GROUP BY file_id, seq_no
),
file_ends AS MATERIALIZED (
    SELECT
        l.file_id, d.op_bits, max(l.last_line) AS line, max(l.seq_no) AS highest_seq_no,
        arg_max(l.seq_no, l.last_line) AS seq_no, arg_max(l.last_task_id, l.last_line) AS task_id
    FROM listed AS l
    JOIN raw_dumps AS d ON d.file_id = l.file_id
    GROUP BY l.file_id, d.op_bits
),
unlisted AS (
    SELECT a.file_id, min(a.seq_no) AS seq_no, count(*) AS sequences
    FROM accessed AS a ANTI JOIN listed AS l ON l.file_id = a.file_id AND l.seq_no = a.seq_no
    GROUP BY a.file_id
),
-- The tasks that should follow the last row: one of a later instance that has an access, and a successor that is a
-- declared op of the last instance.
lost_tasks AS (
    SELECT e.file_id, e.line, e.seq_no, a.last_task_id AS task_id
    FROM file_ends AS e
    JOIN accessed AS a ON a.file_id = e.file_id AND a.seq_no = e.seq_no
    WHERE a.last_task_id >> e.op_bits > e.task_id >> e.op_bits
    UNION ALL
    SELECT e.file_id, e.line, e.seq_no, m.successor
    FROM file_ends AS e
    JOIN _dump_missing_successors AS m ON m.file_id = e.file_id AND m.seq_no = e.seq_no AND m.successor > e.task_id
    JOIN _dump_tasks AS t ON t.file_id = e.file_id AND t.line = e.line
    JOIN raw_dump_static_ops AS o
        ON o.file_id = e.file_id AND o.func_key = t.func_key AND o.op_idx = m.successor - t.task_id + t.op_idx
),
empty_files AS (
    SELECT file_id, unnest([
        CASE WHEN NOT has_tasks THEN 'it has no dyn_topo.txt' WHEN NOT has_task_rows THEN 'dyn_topo.txt has no rows' END,
        CASE WHEN has_static_ops AND NOT has_static_rows THEN 'static_topo.csv has no rows' END,
        CASE WHEN has_edges AND NOT has_edge_rows AND is_stitched
            THEN 'dyn_stitch_edges.csv has no rows, but tasks have stitched successors' END,
        CASE WHEN has_cell_tables AND NOT has_cell_rows AND has_access_rows
            THEN 'slot_cell_table.csv has no rows, but there are accesses' END,
        CASE WHEN has_accesses AND NOT has_access_rows AND has_cell_rows
            THEN 'dyn_slot_access.csv has no rows, but slots have cells' END
    ]) AS message
    FROM _dump_contents
)
SELECT file_id, 'empty' AS kind, message
FROM empty_files
WHERE message IS NOT NULL
UNION ALL
SELECT
    file_id, 'cut' AS kind,
    concat('dyn_topo.txt ends on line ', line, ', before task ', min(task_id), ' of sequence ', seq_no) AS message
FROM lost_tasks
GROUP BY file_id, line, seq_no
UNION ALL
SELECT
    u.file_id,
    CASE WHEN u.sequences = 1 AND u.seq_no > e.highest_seq_no THEN 'note' ELSE 'cut' END AS kind,
    CASE WHEN u.sequences = 1
        THEN concat('sequence ', u.seq_no, ' has accesses but no tasks, so it was not checked')
        ELSE concat('sequence ', u.seq_no, ' and ', u.sequences - 1, ' more have accesses but no tasks')
    END AS message
FROM unlisted AS u
JOIN file_ends AS e ON e.file_id = u.file_id
UNION ALL
SELECT
    e.file_id, 'note' AS kind,
    concat('dyn_slot_access.csv has nothing after sequence ', max(a.seq_no), ', so it may be cut off') AS message
FROM file_ends AS e
JOIN accessed AS a ON a.file_id = e.file_id
GROUP BY e.file_id, e.highest_seq_no
HAVING max(a.seq_no) < e.highest_seq_no
UNION ALL
-- PyPTO's verifier passes over such a slot too.
SELECT
    a.file_id, 'note' AS kind,
    CASE WHEN count(*) = 1
        THEN concat('slot ', min(a.slot), ' has accesses but no row in slot_cell_table.csv, so it was not checked')
        ELSE concat(
            'slot ', min(a.slot), ' and ', count(*) - 1,
            ' more have accesses but no row in slot_cell_table.csv, so they were not checked'
        )
    END AS message
FROM (SELECT DISTINCT file_id, slot FROM raw_dump_accesses) AS a
SEMI JOIN raw_dump_cell_tables AS any_row ON any_row.file_id = a.file_id
ANTI JOIN raw_dump_cell_tables AS c ON c.file_id = a.file_id AND c.slot = a.slot
GROUP BY a.file_id
UNION ALL
-- Only a note, because PyPTO's verifier skips such rows and passes.
SELECT
    file_id, 'note' AS kind,
    CASE WHEN row_count = 1
        THEN concat('1 row could not be read, at ', first_place)
        ELSE concat(row_count, ' rows could not be read, the first at ', first_place)
    END AS message
FROM _dump_unread_counts;
