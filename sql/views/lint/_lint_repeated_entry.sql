-- A size has the same solution twice. The entry with the best score is not reported.
CREATE VIEW _lint_repeated_entry AS
SELECT CASE WHEN d.entry_no IS NULL THEN 'defect' ELSE 'warning' END AS severity, d.entry_no IS NULL AS has_fix,
    s.file_id, s.line, s.entry_no, s.solution_position,
    concat(
        s.size, ' has solution ', s.solution_position, ' on line ', s.best_line, ' too',
        CASE WHEN d.entry_no IS NOT NULL THEN '; removing this entry can reroute larger calls, so --fix keeps it' END
    ) AS message
FROM _logic_shared_sizes AS s
LEFT JOIN _logic_deciding_repeats AS d ON d.file_id = s.file_id AND d.entry_no = s.entry_no
WHERE s.place > 1;
