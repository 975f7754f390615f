-- A size has a second solution of another kind. This can be intended.
CREATE VIEW _lint_alternative_entry AS
SELECT 'note' AS severity, false AS has_fix, file_id, line, entry_no, solution_position,
    concat(size, ' has a solution with another matrix instruction or other assertions on line ', best_line) AS message
FROM _logic_size_choices WHERE place > 1 AND place_in_kind = 1;
