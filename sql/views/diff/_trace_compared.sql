-- The operators that `trace_diff` can compare. Below a threshold of zero, each of them counts as moved.
CREATE MACRO _trace_compared(old_collection, new_collection) AS TABLE
SELECT item
FROM trace_diff(old_collection, new_collection, -1, 0, 'operator')
WHERE subject = 'operator' AND change IN ('improved', 'regressed');
