-- Whether a kernel is one of Tensile's GEMMs. Its helpers, such as `Cijk_S_PostGSU`, do not name the indices of A.
-- Portable.
CREATE MACRO _is_tensile_gemm(kernel_name) AS
(kernel_name LIKE 'Cijk_A%' OR kernel_name LIKE 'Custom_Cijk_A%');
