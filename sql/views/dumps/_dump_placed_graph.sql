-- Each task that has successors, with its place.
CREATE VIEW _dump_placed_graph AS
SELECT t.file_id, t.seq_no, t.task_id, t.successors, coalesce(p.place, t.task_id) AS place
FROM _dump_graph AS t
LEFT JOIN _dump_places AS p ON p.file_id = t.file_id AND p.seq_no = t.seq_no AND p.task_id = t.task_id
WHERE len(t.successors) > 0;
