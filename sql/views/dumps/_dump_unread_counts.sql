-- How many rows of each dump the rules did not see in full, and where the first is. Any of them may hide a finding.
CREATE VIEW _dump_unread_counts AS
SELECT file_id, count(*) OVER (PARTITION BY file_id) AS row_count, concat(file_name, ':', line) AS first_place
FROM raw_dump_unread_rows
-- The slot mapping only gives names to findings.
WHERE file_name <> 'dep_verify_dump/slot_mapping.csv'
QUALIFY row_number() OVER (PARTITION BY file_id ORDER BY file_name, line) = 1;
