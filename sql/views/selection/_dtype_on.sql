-- A type as one architecture knows it. gfx940 to gfx942 have one kind of 8-bit float, which releases up to 2024 call
-- fp8 and later ones fp8_fnuz. On other architectures those are two types.
-- Portable.
CREATE MACRO _dtype_on(architecture, type_name) AS
CASE WHEN architecture IN ('gfx940', 'gfx941', 'gfx942') THEN replace(type_name, '_fnuz', '') ELSE type_name END;
