-- The roundest binary number above `low` and up to `high`: for 5 and 11, it is 8. Many pairs share such a cut, and a step
-- across it between the tasks of such a pair has the same one. `low` must not be negative.
CREATE MACRO _dump_cut(low, high) AS high - high % (CAST(1 AS BIGINT) << (length(bin(xor(low, high))) - 1));
