-- The libraries for a kind of GEMM.
CREATE MACRO _libraries_serving(a_letter, b_letter, input_type, dest_type, compute_type) AS TABLE
SELECT l.file_id, l.collection, l.path, l.arch, l.cu_count, l.library_type
FROM _gemm_libraries AS l
WHERE _library_serves(
    l.arch, l.trans_a, l.trans_b, l.dtype, l.dest_dtype, l.compute_dtype,
    a_letter, b_letter, input_type, dest_type, compute_type
);
