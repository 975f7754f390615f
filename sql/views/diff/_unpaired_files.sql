-- The files of some kinds that only one of two collections has.
CREATE MACRO _unpaired_files(old_collection, new_collection, wanted_kinds) AS TABLE
SELECT
    path,
    'file' AS subject,
    min(kind) AS item,
    CASE WHEN bool_or(collection = new_collection) THEN 'added' ELSE 'removed' END AS change
FROM raw_files
WHERE collection IN (old_collection, new_collection) AND list_contains(wanted_kinds, kind)
GROUP BY path
HAVING bool_or(collection = old_collection) <> bool_or(collection = new_collection)
UNION ALL
SELECT fault, fault, fault, fault FROM _unknown_collections([old_collection, new_collection]);
