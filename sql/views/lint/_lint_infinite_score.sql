-- A score is infinite or NaN.
CREATE VIEW _lint_infinite_score AS
SELECT 'warning' AS severity, false AS has_fix, file_id, line, entry_no, solution_position,
    concat(_logic_size_text(m, n, batch, k, more_numbers, leading_dims), ' scores ', score, '; measure it again')
        AS message
FROM _logic_entries WHERE NOT isfinite(score);
