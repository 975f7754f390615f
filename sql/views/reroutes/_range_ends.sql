-- The first and the last size of a range in one dimension. An end of NULL is no limit, and 4096 stands for it.
CREATE MACRO _range_ends(low, high) AS
[greatest(low, 1), coalesce(high, greatest(low, 4096))];
