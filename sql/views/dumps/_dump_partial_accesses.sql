-- The reads and writes that the rules on races look at: those of cells of a partial slot, in a sequence that has tasks.
CREATE VIEW _dump_partial_accesses AS
SELECT a.file_id, a.line, a.seq_no, a.slot, a.task_id, a.access_type = 'W' AS writes, a.all_concrete, a.cells
FROM raw_dump_accesses AS a
SEMI JOIN raw_dump_cell_tables AS c
    ON c.file_id = a.file_id AND c.slot = a.slot AND lower(c.stitch_policy) = 'partial'
SEMI JOIN _dump_sequence_ends AS s ON s.file_id = a.file_id AND s.seq_no = a.seq_no
WHERE a.access_type IN ('W', 'R') AND array_length(a.cells) > 0;
