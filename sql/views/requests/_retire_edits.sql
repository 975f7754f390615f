-- Each distinct retire request that names a logic file.
CREATE VIEW _retire_edits AS
SELECT DISTINCT f.file_id, r.collection, r.path, r.solution_position, r.replacement_position, l.solution_count
FROM retire_requests AS r
JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
JOIN raw_logic_libraries AS l ON l.file_id = f.file_id;
