-- The floating-point operations of a GEMM whose sizes multiply to `products`. A complex product costs four real ones.
-- Portable.
CREATE MACRO _flops(type_name, products) AS
CASE WHEN type_name IN ('f32c', 'f64c') THEN 8 ELSE 2 END * products;
