-- A size has a second solution of the same kind, which is not faster.
CREATE VIEW _lint_competing_entry AS
SELECT 'warning' AS severity, false AS has_fix, file_id, line, entry_no, solution_position,
    concat(size, ' has a solution of the same kind, and no slower, on line ', best_line_in_kind) AS message
FROM _logic_size_choices WHERE place_in_kind > 1;
