-- The kernel that does the work of each GEMM of a PyTorch trace. A call may also launch helpers, such as a copy.
CREATE VIEW _gpu_trace_main_kernels AS
SELECT
    file_id, collection, path, size_no, op, kernel,
    CASE WHEN _is_tensile_gemm(kernel) THEN kernel END AS tensile_kernel,
    CAST(sum(launches) OVER (PARTITION BY file_id, size_no) AS BIGINT) AS gemm_launches
FROM raw_gpu_trace_kernels
JOIN raw_files USING (file_id)
WHERE size_no IS NOT NULL
QUALIFY row_number() OVER (
    PARTITION BY file_id, size_no ORDER BY _is_tensile_gemm(kernel) DESC, time_us DESC, kernel
) = 1;
