-- The logic files that have a table of GEMM sizes, with their types as a caller would name them.
CREATE VIEW _gemm_libraries AS
SELECT
    l.file_id, l.collection, l.path, l.arch, l.cu_count, l.library_type, l.trans_a, l.trans_b, l.dtype,
    coalesce(l.dest_dtype, d.dest_dtype, l.dtype) AS dest_dtype,
    CASE
        WHEN l.dtype = 'f32' AND l.math_dtype = 'xf32' THEN 'xf32'
        -- Old files name the input type here, or none, although they accumulate in a wider type.
        WHEN r.high_precision_accumulate AND coalesce(l.compute_dtype, l.dtype) = l.dtype
            THEN coalesce(d.wide_dtype, l.compute_dtype)
        ELSE l.compute_dtype
    END AS compute_dtype
FROM _logic_libraries AS l
JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
LEFT JOIN _default_dtypes AS d ON d.dtype = l.dtype
WHERE l.selects_by_size;
