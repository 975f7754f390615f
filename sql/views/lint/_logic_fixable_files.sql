-- The files whose solutions can be renumbered. A file that names a missing solution is left out, because its numbers
-- show what went wrong. So is a file with a null table: its table may be in another file, and use these positions.
CREATE VIEW _logic_fixable_files AS
SELECT l.file_id, l.collection, l.path
FROM _logic_libraries AS l
ANTI JOIN _logic_dangling_uses AS d ON d.file_id = l.file_id
WHERE NOT (l.selects_by_size AND l.entry_count IS NULL);
