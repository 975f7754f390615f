-- One dimension of a size on the scale of `gemm_distance`.
CREATE MACRO _doublings(extent) AS
log2(greatest(extent, 1));
