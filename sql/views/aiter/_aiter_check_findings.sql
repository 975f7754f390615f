-- For `check`: a finding is about a key, wherever its row moves to in the file.
CREATE VIEW _aiter_check_findings AS
SELECT collection, path, line, severity, rule, message, fixable, replace(key, ' _tag=0', '') AS about FROM aiter_findings;
