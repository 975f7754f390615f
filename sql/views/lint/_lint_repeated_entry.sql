-- A size has the same solution twice. The entry with the best score is not reported.
CREATE VIEW _lint_repeated_entry AS
SELECT 'defect' AS severity, true AS has_fix, file_id, line, entry_no, solution_position,
    concat(size, ' has solution ', solution_position, ' on line ', best_line, ' too') AS message
FROM _logic_shared_sizes WHERE place > 1;
