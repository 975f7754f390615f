-- PyTorch profiler traces. Their distinct GEMMs are rows of raw_gemm_sizes.

-- While a trace is loaded, each device that it lists. Afterwards, only the one that ran the GEMMs.
CREATE TABLE raw_gpu_trace_devices (
    file_id BIGINT NOT NULL,
    device_no BIGINT NOT NULL,
    id BIGINT,
    name VARCHAR,
    arch VARCHAR,
    cu_count BIGINT
);

-- The launches of one kernel for one GEMM. Without a shape, `size_no` is NULL.
CREATE TABLE raw_gpu_trace_kernels (
    file_id BIGINT NOT NULL,
    size_no BIGINT,
    op VARCHAR,
    kernel VARCHAR NOT NULL,
    calls BIGINT,
    launches BIGINT NOT NULL,
    time_us DOUBLE NOT NULL
);
