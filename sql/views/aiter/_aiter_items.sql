-- Each tuned table with the rows of its whole family, because rows may move between the files of a family.
CREATE MACRO _aiter_items(wanted) AS TABLE
SELECT t.path, CAST(sum(count(r.line)) OVER (PARTITION BY t.folder, t.family) AS BIGINT) AS items
FROM _aiter_tables AS t
LEFT JOIN raw_aiter_rows AS r ON r.file_id = t.file_id
WHERE t.collection = wanted
GROUP BY t.path, t.folder, t.family;
