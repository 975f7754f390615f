-- The bytes of one number of a GEMM type. Every name holds its bits, and a complex number has two parts.
CREATE MACRO _element_bytes(type_name) AS
TRY_CAST(regexp_extract(type_name, '\d+') AS DOUBLE) / CASE WHEN type_name IN ('f32c', 'f64c') THEN 4 ELSE 8 END;
