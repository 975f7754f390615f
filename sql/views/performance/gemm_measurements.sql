-- Every GEMM whose time was measured: the winners of benchmark results, the rows of AITER's tables and of Ascend's MatMul
-- files, and the GEMMs of PyTorch traces. All sizes are those of BLAS and Tensile: where PyTorch, AITER and Ascend
-- multiply [M, K] by [K, N], m is N and n is M. The other solutions of a benchmark are in `bench_rankings`.
-- Grain: one row per winner, measured row or traced GEMM.
-- DuckDB only: it reads `aiter_rows`, which is published as data too.
CREATE VIEW gemm_measurements AS
WITH bench_tools AS (
    SELECT f.collection, f.path, r.line, min(c.library) AS library
    FROM raw_bench_calls AS c
    JOIN raw_bench_results AS r ON r.file_id = c.file_id AND r.result_id = c.result_id
    JOIN raw_files AS f ON f.file_id = c.file_id
    GROUP BY f.collection, f.path, r.line
),
timed AS (
    SELECT
        collection, path, line, kind AS source,
        CASE kind
            WHEN 'bench_output' THEN library
            WHEN 'tunableop' THEN nullif(regexp_extract(lower(solution), 'hipblaslt|rocblas'), '')
            ELSE 'tensile'
        END AS backend,
        arch, cu_count, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, solution AS kernel, time_us
    FROM bench_winners
    LEFT JOIN bench_tools USING (collection, path, line)
    UNION ALL
    SELECT
        collection, path, line, 'aiter_table', coalesce(libtype, 'aiter'),
        gfx, cu_num, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, kernel_name, time_us
    FROM aiter_rows
    UNION ALL
    SELECT
        collection, path, line, 'torch_trace', CASE WHEN _is_tensile_gemm(kernel) THEN 'tensile' END,
        arch, cu_count, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, kernel, time_us / calls
    FROM gpu_trace_gemms
    UNION ALL
    SELECT
        collection, path, line, 'profile', 'ascend',
        NULL, NULL, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, operator, time_us
    FROM _profile_gemms
    JOIN raw_files USING (file_id)
)
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    line,  -- The line of the measurement; in a trace, of the first call.
    -- The file's kind: `bench_log`, `wide_results`, `bench_output`, `tunableop`, `aiter_table`, `torch_trace` or `profile`.
    source,
    -- What ran the GEMM: `tensile`, `hipblaslt`, `rocblas`, `ascend`, AITER's `libtype` or else `aiter`; NULL if unknown.
    backend,
    -- The architecture and the CU count as text, as far as the file states them. Ascend's files state no device.
    nullif(concat_ws(' ', arch, cu_count || ' CUs'), '') AS device,
    arch,  -- GPU architecture, such as gfx942 or sm_90, if the file states it.
    cu_count,  -- Compute units, if the file states them.
    m,  -- Rows of the result in BLAS, which is N in PyTorch, AITER and Ascend.
    n,  -- Columns of the result in BLAS, which is M in PyTorch, AITER and Ascend.
    batch,  -- Batch count.
    k,  -- The summed dimension.
    trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C); NULL if unknown.
    trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C); NULL if unknown.
    dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    dest_dtype,  -- Type of the result.
    kernel,  -- The kernel's name, or Ascend's operator; NULL if the file names none.
    time_us,  -- Microseconds for one call. In a trace it is the mean, and includes helper kernels.
    _flops(dtype, CAST(m AS DOUBLE) * n * batch * k) / time_us / 1e6 AS tflops  -- Speed in TFLOPS, from size and time.
FROM timed
WHERE m IS NOT NULL AND time_us > 0;
