-- The keys that two collections share.
CREATE MACRO _aiter_compared(old_collection, new_collection) AS TABLE
SELECT folder, family, match_key
FROM _aiter_rows
WHERE collection IN (old_collection, new_collection)
GROUP BY folder, family, match_key
HAVING bool_or(collection = old_collection) AND bool_or(collection = new_collection);
