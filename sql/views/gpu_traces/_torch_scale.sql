-- How `aten::_scaled_mm` scales a matrix with `vectors` rows (X) or columns (W), by the dimensions of its scale.
CREATE MACRO _torch_scale(dims, vectors) AS
CASE
    WHEN coalesce(list_product(dims), 1) = 1 THEN 'scalar'
    WHEN list_product(dims) = vectors THEN 'vector'
    ELSE 'block'
END;
