-- The entries that go with a retired solution: it has no replacement, and no entry request gives them another.
CREATE VIEW _retired_entries AS
SELECT r.collection, r.path, u.entry_no
FROM _retire_edits AS r
JOIN _logic_solution_uses AS u ON u.file_id = r.file_id AND u.solution_position = r.solution_position
ANTI JOIN _entry_edits AS e ON e.file_id = u.file_id AND e.entry_no = u.entry_no
WHERE r.replacement_position IS NULL AND u.kind = 'entry';
