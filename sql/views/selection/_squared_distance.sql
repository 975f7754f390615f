-- How far a size is from an entry of a Euclidean table. The batch plays no part.
CREATE MACRO _squared_distance(m1, n1, k1, m2, n2, k2) AS
CAST(m1 - m2 AS DOUBLE) * (m1 - m2) + CAST(n1 - n2 AS DOUBLE) * (n1 - n2) + CAST(k1 - k2 AS DOUBLE) * (k1 - k2);
