-- The floating-point operations of a benchmark problem, from its sizes as text; NULL for a grouped GEMM.
CREATE MACRO _bench_flops(type_name, size_text) AS
CASE WHEN size_text NOT LIKE '((%' THEN _flops(type_name, list_product(regexp_extract_all(size_text, '\d+')::DOUBLE[])) END;
