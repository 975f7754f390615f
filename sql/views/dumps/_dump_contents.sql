-- Which of each dump's files have rows, and whether the rules on races have anything to look at.
CREATE VIEW _dump_contents AS
SELECT
    d.file_id, d.op_bits, d.has_tasks, d.has_static_ops, d.has_edges, d.has_cell_tables, d.has_accesses,
    d.has_static_counts, d.has_access_tasks, d.has_access_cells,
    t.file_id IS NOT NULL AS has_task_rows,
    coalesce(t.has_hashes, false) AS has_hashes,
    coalesce(t.is_stitched, false) AS is_stitched,
    o.file_id IS NOT NULL AS has_static_rows,
    e.file_id IS NOT NULL AS has_edge_rows,
    c.file_id IS NOT NULL AS has_cell_rows,
    a.file_id IS NOT NULL AS has_access_rows,
    coalesce(p.has_writes, false) AS has_partial_writes,
    coalesce(p.has_reads, false) AS has_partial_reads
FROM raw_dumps AS d
LEFT JOIN (
    SELECT file_id, count(root_hash) > 0 AS has_hashes, bool_or(static_count < array_length(successors)) AS is_stitched
    FROM _dump_tasks
    GROUP BY file_id
) AS t ON t.file_id = d.file_id
LEFT JOIN (SELECT DISTINCT file_id FROM raw_dump_static_ops) AS o ON o.file_id = d.file_id
LEFT JOIN (SELECT DISTINCT file_id FROM raw_dump_edges) AS e ON e.file_id = d.file_id
LEFT JOIN (SELECT DISTINCT file_id FROM raw_dump_cell_tables) AS c ON c.file_id = d.file_id
LEFT JOIN (SELECT DISTINCT file_id FROM raw_dump_accesses) AS a ON a.file_id = d.file_id
LEFT JOIN (
    SELECT file_id, bool_or(writes) AS has_writes, bool_or(NOT writes) AS has_reads
    FROM _dump_partial_accesses
    GROUP BY file_id
) AS p ON p.file_id = d.file_id;
