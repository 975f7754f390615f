-- Whether a library of `_gemm_libraries` serves a kind of GEMM. What the GEMM does not state matches any library, with
-- one exception: an f32 GEMM matches an xf32 library only if it asks for xf32.
-- Portable.
CREATE MACRO _library_serves(
    lib_arch, lib_a, lib_b, lib_input, lib_dest, lib_compute, a_letter, b_letter, input_type, dest_type, compute_type
) AS
coalesce(_transpose_for(lib_input, a_letter) = _transpose_for(lib_input, lib_a), a_letter IS NULL)
AND coalesce(_transpose_for(lib_input, b_letter) = _transpose_for(lib_input, lib_b), b_letter IS NULL)
AND coalesce(_dtype_on(lib_arch, replace(input_type, 'xf32', 'f32')) = _dtype_on(lib_arch, lib_input), input_type IS NULL)
AND coalesce(_dtype_on(lib_arch, dest_type) = _dtype_on(lib_arch, lib_dest), true)
AND CASE
    WHEN 'xf32' IN (input_type, compute_type) THEN lib_compute = 'xf32'
    WHEN input_type IS NOT NULL AND lib_compute = 'xf32' THEN false
    ELSE coalesce(compute_type = lib_compute, true)
END;
