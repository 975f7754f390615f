-- The rows that `profile_diff` can compare. Below a threshold of zero, each of them counts as moved.
CREATE MACRO _profile_compared(old_collection, new_collection) AS TABLE
SELECT path FROM profile_diff(old_collection, new_collection, -1) WHERE change IN ('improved', 'regressed');
