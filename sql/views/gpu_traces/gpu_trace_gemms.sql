-- The distinct GEMMs of each PyTorch profiler trace, with their time on the GPU. Sizes are those of the BLAS call:
-- PyTorch's [M, K] times [K, N] has m = N and n = M. Launches without a shape are in `gpu_trace_kernels`.
-- Grain: one row per (collection, path, size_no).
CREATE VIEW gpu_trace_gemms AS
SELECT
    main.collection,  -- The synced folder that holds the trace.
    main.path,  -- The trace, relative to its collection.
    s.size_no,  -- The GEMM's row in `gemm_sizes`, from 1 in order of first appearance.
    s.line,  -- The line that names the operator of the first call.
    main.op,  -- The PyTorch operator, such as aten::addmm.
    s.m,  -- Rows of the result in BLAS, which is PyTorch's N.
    s.n,  -- Columns of the result in BLAS, which is PyTorch's M.
    s.batch,  -- Batch count.
    s.k,  -- The summed dimension.
    s.trans_a,  -- A, PyTorch's second matrix, is plain (N), transposed (T) or conjugate-transposed (C).
    s.trans_b,  -- B, PyTorch's first matrix, is plain (N), transposed (T) or conjugate-transposed (C).
    s.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    s.dest_dtype,  -- Type of the result; NULL if the call chooses its own.
    s.bias,  -- Whether the call adds a bias.
    s.calls,  -- How often the operator was called and launched a kernel.
    main.gemm_launches AS launches,  -- How many kernels those calls launched.
    s.time_us,  -- GPU time of all those launches together, in microseconds.
    -- The GEMM's share of the time of the trace's GEMMs that have a shape, in percent.
    round(100 * s.time_us / nullif(sum(s.time_us) OVER (PARTITION BY s.file_id), 0), 9) AS time_pct,
    -- Mean speed in TFLOPS.
    _flops(s.dtype, CAST(s.m AS DOUBLE) * s.n * s.batch * s.k) * s.calls / nullif(s.time_us, 0) / 1e6 AS tflops,
    main.kernel,  -- The Tensile kernel with the most time; without one, the kernel with the most time.
    d.name AS device,  -- The name of the GPU, if the trace states it.
    d.arch,  -- GPU architecture, such as gfx942 or sm_90, if the trace shows it.
    d.cu_count  -- Compute units of the GPU, if the trace states them.
FROM _gpu_trace_main_kernels AS main
JOIN raw_gemm_sizes AS s ON s.file_id = main.file_id AND s.size_no = main.size_no
JOIN raw_gpu_trace_devices AS d ON d.file_id = s.file_id;
