-- The problems that `bench_diff` can compare. Below a threshold of zero, each of them counts as moved.
CREATE MACRO _bench_compared(old_collection, new_collection) AS TABLE
SELECT path FROM bench_diff(old_collection, new_collection, -1) WHERE change IN ('improved', 'regressed', 'changed');
