-- The rows of operator files that `dedupe` removes, as findings.
-- DuckDB only: it serves one command.
CREATE VIEW _profile_check_findings AS
SELECT
    d.collection, d.path, d.line, 'defect' AS severity, 'duplicate_row' AS rule,
    concat('this row repeats the case on line ', kept.line, '; run `warehouse dedupe --in-place` on the file') AS message,
    false AS fixable, CAST(d.case_key AS VARCHAR) AS about
FROM profile_duplicates AS d
JOIN profile_rows AS kept ON kept.collection = d.collection AND kept.path = d.path AND kept.row_no = d.case_row_no
WHERE d.repeats = 'case';
