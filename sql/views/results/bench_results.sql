-- Timings from client logs, wide CSVs, TunableOp files, and the output of rocblas-bench and hipblaslt-bench.
-- Grain: one row per measurement, which is a row of the file or a cell of a wide CSV.
CREATE VIEW bench_results AS
SELECT
    p.collection,  -- The synced folder that holds the file.
    p.path,  -- The file, relative to its collection.
    p.kind,  -- The format of the file: `bench_log`, `wide_results`, `tunableop` or `bench_output`.
    p.problem_no,  -- The problem within the file, from 1 in order of first appearance.
    p.problem_index,  -- The index that the file first gives the problem, else its order; from 0.
    p.arch,  -- GPU architecture, such as gfx942, if the file states it.
    p.sizes,  -- All sizes as text, in index order.
    p.m,  -- Rows of the result; NULL for grouped GEMMs and other contractions.
    p.n,  -- Columns of the result.
    p.batch,  -- Batch count.
    p.k,  -- The summed dimension.
    p.ldd,  -- Leading dimension of D; client logs have none.
    p.ldc,  -- Leading dimension of C.
    p.lda,  -- Leading dimension of A.
    p.ldb,  -- Leading dimension of B.
    p.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    p.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    p.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    p.dest_dtype,  -- Type of the result.
    p.compute_dtype,  -- Type of the accumulator.
    p.features,  -- Other features of the problem, such as `Bias_SAV bias-type=Float`; NULL if it has none.
    r.line,  -- The line of the measurement.
    s.solution,  -- The kernel; NULL if the file does not name it.
    r.validation,  -- PASSED, NO_CHECK, FAILED and so on; client logs only.
    -- Whether the measurement may win: it did not fail validation, and its figures are finite and positive.
    r.exclusion IS NULL AS usable,
    r.exclusion,  -- Why the measurement is not usable; NULL if it is usable.
    r.time_us,  -- Microseconds per launch. For a wide CSV, derived from the GFLOPS.
    -- Speed of the whole device in GFLOPS. For TunableOp, derived from the time.
    CASE WHEN NOT r.per_cu THEN r.score END AS gflops,
    -- GFLOPS per compute unit, for a file that has no GFLOPS of the whole device.
    CASE WHEN r.per_cu THEN r.score END AS gflops_per_cu,
    _client_number(r.tiles_per_cu) AS tiles_per_cu,  -- Tiles for each compute unit; client logs only.
    _client_number(r.total_gran) AS total_gran,  -- Share of the capacity in use; 1 is a perfect fit. Client logs only.
    _client_number(r.cu_gran) AS cu_gran,  -- Factor of `total_gran`: how tiles fill the compute units.
    _client_number(r.tile0_gran) AS tile0_gran,  -- Factor of `total_gran`: how M fills the tiles.
    _client_number(r.tile1_gran) AS tile1_gran,  -- Factor of `total_gran`: how N fills the tiles.
    TRY_CAST(r.num_cus AS BIGINT) AS cu_count,  -- Compute units of the device; client logs only.
    _client_number(r.mem_read_bytes) AS mem_read_bytes,  -- The client's estimate of the bytes read; client logs only.
    _client_number(r.mem_write_bytes) AS mem_write_bytes,  -- The client's estimate of the bytes written; client logs only.
    _client_number(r.clock_sys_mhz) AS clock_sys_mhz,  -- Core clock in MHz; NULL if the client did not monitor it.
    _client_number(r.clock_mem_mhz) AS clock_mem_mhz  -- Memory clock in MHz; NULL if the client did not monitor it.
FROM _bench_runs AS r
JOIN _bench_problems AS p ON p.file_id = r.file_id AND p.problem_id = r.problem_id
JOIN raw_bench_solutions AS s ON s.file_id = r.file_id AND s.solution_id = r.solution_id;
