-- The kernels that the GEMMs of each PyTorch profiler trace launched. A row without `size_no` holds launches without
-- a shape: those of a Tensile kernel outside a GEMM operator, and those of a GEMM operator whose shapes were not
-- recorded or are not read, such as `aiter::gemm_a16w16`.
-- Grain: one row per (collection, path, size_no, op, kernel).
CREATE VIEW gpu_trace_kernels AS
SELECT
    f.collection,  -- The synced folder that holds the trace.
    f.path,  -- The trace, relative to its collection.
    t.size_no,  -- The GEMM's row in `gpu_trace_gemms`; NULL for launches without a shape.
    t.op,  -- The PyTorch operator; NULL for launches that were replayed from a graph or began before the recording.
    s.m,  -- Rows of the result in BLAS, which is PyTorch's N.
    s.n,  -- Columns of the result in BLAS, which is PyTorch's M.
    s.batch,  -- Batch count.
    s.k,  -- The summed dimension.
    t.kernel,  -- The kernel's name.
    t.calls,  -- How many calls of the operator launched the kernel; NULL without an operator.
    t.launches,  -- How often the kernel was launched.
    t.time_us  -- GPU time of all those launches together, in microseconds.
FROM raw_gpu_trace_kernels AS t
LEFT JOIN raw_gemm_sizes AS s ON s.file_id = t.file_id AND s.size_no = t.size_no
JOIN raw_files AS f ON f.file_id = t.file_id;
