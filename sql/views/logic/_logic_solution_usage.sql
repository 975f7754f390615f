-- What names each solution, in the files that choose a solution by a table of sizes or ranges. In any other file, and
-- in one whose table is empty or null, a solution needs no entry.
CREATE VIEW _logic_solution_usage AS
SELECT
    s.file_id, l.collection, l.path, s.solution_position, s.line, s.name,
    count(u.entry_no) AS entries,
    min(nullif(u.kind, 'entry')) AS used_by
FROM raw_logic_solutions AS s
JOIN _logic_libraries AS l ON l.file_id = s.file_id
LEFT JOIN _logic_solution_uses AS u ON u.file_id = s.file_id AND u.solution_position = s.solution_position
WHERE l.entry_count > 0 AND (l.selects_by_size OR l.library_type = 'Range')
GROUP BY s.file_id, l.collection, l.path, s.solution_position, s.line, s.name;
