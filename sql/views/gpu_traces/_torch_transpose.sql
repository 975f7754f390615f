-- Whether BLAS reads a PyTorch matrix as plain (N) or transposed (T). A matrix with neither layout is copied, so it is N.
CREATE MACRO _torch_transpose(dims, strides) AS
CASE
    WHEN strides[-2] IS NULL THEN NULL
    WHEN strides[-1] = 1 AND strides[-2] >= dims[-1] THEN 'N'
    WHEN strides[-2] = 1 AND strides[-1] >= dims[-2] THEN 'T'
    ELSE 'N'
END;
