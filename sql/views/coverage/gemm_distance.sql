-- How far apart two sizes are, in doublings: the Euclidean distance of the base-2 logarithms of m, n, batch and k.
-- Twice the m is 1 away, and twice all four is 2. It is our own measure, not what a runtime selects by.
CREATE MACRO gemm_distance(m1, n1, batch1, k1, m2, n2, batch2, k2) AS
sqrt(
    pow(_doublings(m1) - _doublings(m2), 2)
    + pow(_doublings(n1) - _doublings(n2), 2)
    + pow(_doublings(batch1) - _doublings(batch2), 2)
    + pow(_doublings(k1) - _doublings(k2), 2)
);
