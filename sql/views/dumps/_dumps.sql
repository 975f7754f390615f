-- Each dump with its folder.
CREATE VIEW _dumps AS
SELECT
    d.file_id,
    f.collection,
    CASE WHEN f.path = d.first_file THEN '.' ELSE left(f.path, length(f.path) - length(d.first_file) - 1) END AS path
FROM raw_dumps AS d
JOIN raw_files AS f ON f.file_id = d.file_id;
