-- Whether a library has the transposes, input types and result type of a GEMM. What the GEMM does not state fits.
-- Portable.
CREATE MACRO _types_fit(architecture, lib_a, lib_b, lib_input, lib_dest, a_letter, b_letter, input_type, dest_type) AS
coalesce(_transpose_for(lib_input, a_letter) = _transpose_for(lib_input, lib_a), a_letter IS NULL)
AND coalesce(_transpose_for(lib_input, b_letter) = _transpose_for(lib_input, lib_b), b_letter IS NULL)
AND coalesce(
    _dtype_on(architecture, replace(input_type, 'xf32', 'f32')) = _dtype_on(architecture, lib_input), input_type IS NULL
)
AND coalesce(_dtype_on(architecture, dest_type) = _dtype_on(architecture, lib_dest), true);
