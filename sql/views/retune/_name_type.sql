-- The problem type at the start of a kernel's name, such as `Cijk_Alik_Bljk_BBS_BH_Bias`; NULL for a free name.
CREATE MACRO _name_type(kernel) AS
nullif(regexp_extract(kernel, '^(C[a-z]+_A[a-z]+C?_B[a-z]+C?_.*?)_MT\d+x', 1), '');
