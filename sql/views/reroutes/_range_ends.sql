-- The first and the last size of a range in one dimension. An end of -1 is no limit, and 4096 stands for it.
CREATE MACRO _range_ends(low, high) AS
[greatest(low, 1), CASE WHEN high = -1 THEN greatest(low, 4096) ELSE high END];
