-- The number above `low` and up to `high` that ends in the most zero bits: for 5 and 11, it is 8. Many pairs share such a
-- cut. On a path between the tasks of a pair, the step that crosses the cut has that cut too. `low` must not be negative.
CREATE MACRO _dump_cut(low, high) AS high - high % (CAST(1 AS BIGINT) << (length(bin(xor(low, high))) - 1));
