-- Whether a request to prune means a library of `_gemm_libraries`. A request names types, not a call: it also reaches
-- the libraries that a plain call does not. An f32 request means an xf32 library only if it says xf32.
-- Portable.
CREATE MACRO _request_fits(
    lib_arch, lib_a, lib_b, lib_input, lib_dest, lib_compute, a_letter, b_letter, input_type, dest_type, compute_type
) AS
_types_fit(lib_arch, lib_a, lib_b, lib_input, lib_dest, a_letter, b_letter, input_type, dest_type)
AND CASE
    WHEN 'xf32' IN (input_type, compute_type) THEN lib_compute = 'xf32'
    WHEN input_type IS NOT NULL AND lib_compute = 'xf32' THEN false
    ELSE coalesce(compute_type = lib_compute, true)
END;
