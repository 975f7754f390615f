-- The families that two collections share.
CREATE MACRO _aiter_compared(old_collection, new_collection) AS TABLE
SELECT folder, family FROM _aiter_tables WHERE collection = old_collection
INTERSECT
SELECT folder, family FROM _aiter_tables WHERE collection = new_collection;
