-- rule_cell_write_conflict, second step, which only saves work. Writers nearly always run in the order of their ids.
-- If a short walk leads from each writer to the next, all pairs are ordered. This view keeps the other cells, each with
-- its gaps: the neighbours between which no short walk was found.
CREATE VIEW _dump_unchained_cells AS
WITH RECURSIVE contested AS MATERIALIZED (
    SELECT file_id, seq_no, slot, cell, appearance, line, task_ids
    FROM _dump_contested_cells
),
links AS MATERIALIZED (
    SELECT file_id, seq_no, appearance, unnest(task_ids[:-2]) AS origin, unnest(task_ids[2:]) AS goal
    FROM contested
),
wanted AS MATERIALIZED (
    SELECT DISTINCT l.file_id, l.seq_no, l.origin, l.goal, d.op_bits,
        1024 AS max_instances  -- The runtime's limit for one sequence.
    FROM links AS l
    JOIN raw_dumps AS d ON d.file_id = l.file_id
    WHERE (l.goal >> d.op_bits) - (l.origin >> d.op_bits) < max_instances
),
spans AS (
    SELECT
        file_id, seq_no, origin >> op_bits AS first_instance, goal >> op_bits AS last_instance,
        max(goal >> op_bits) OVER (
            PARTITION BY file_id, seq_no ORDER BY origin, goal ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS covered
    FROM wanted
),
-- The instances that the walks may cross, each once however much their spans overlap.
instances AS (
    SELECT file_id, seq_no, unnest(generate_series(greatest(first_instance, covered + 1), last_instance)) AS func_idx
    FROM spans
),
nearby AS MATERIALIZED (
    SELECT t.file_id, t.seq_no, t.task_id, t.successors, t.line
    FROM _dump_tasks AS t
    SEMI JOIN instances AS i ON i.file_id = t.file_id AND i.seq_no = t.seq_no AND i.func_idx = t.func_idx
),
steps AS MATERIALIZED (
    SELECT file_id, seq_no, task_id, unnest(successors) AS successor
    FROM nearby
    SEMI JOIN (SELECT file_id, max(line) AS line FROM nearby GROUP BY file_id, seq_no, task_id) USING (file_id, line)
),
-- UNION drops what was reached before, which ends the walk on a cycle.
reached AS (
    SELECT file_id, seq_no, origin, goal, op_bits, origin AS task_id
    FROM wanted
    UNION
    SELECT r.file_id, r.seq_no, r.origin, r.goal, r.op_bits, s.successor
    FROM reached AS r
    JOIN steps AS s ON s.file_id = r.file_id AND s.seq_no = r.seq_no AND s.task_id = r.task_id
    WHERE r.task_id <> r.goal AND s.successor >> r.op_bits <= r.goal >> r.op_bits
),
broken AS (
    SELECT l.file_id, l.appearance, list_sort(list(l.origin)) AS gap_starts, list_sort(list(l.goal)) AS gap_ends
    FROM links AS l
    ANTI JOIN (SELECT file_id, seq_no, origin, goal FROM reached WHERE task_id = goal) AS r
        ON r.file_id = l.file_id AND r.seq_no = l.seq_no AND r.origin = l.origin AND r.goal = l.goal
    GROUP BY l.file_id, l.appearance
)
SELECT c.file_id, c.seq_no, c.slot, c.cell, c.appearance, c.line, c.task_ids, b.gap_starts, b.gap_ends
FROM contested AS c
JOIN broken AS b ON b.file_id = c.file_id AND b.appearance = c.appearance;
