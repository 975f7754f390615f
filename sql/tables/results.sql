-- Benchmark results of every format. Ids are unique within a file, and rise in order of first appearance.

CREATE TABLE raw_bench_problems (
    file_id BIGINT NOT NULL,
    problem_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    problem_index BIGINT,
    sizes VARCHAR NOT NULL,  -- As a client log writes them: (M,N,batch,K).
    arch VARCHAR,
    per_cu BOOLEAN NOT NULL,  -- Whether its scores are GFLOPS per compute unit.
    operation VARCHAR,  -- Tensile's, such as Contraction_l_Ailk_Bljk_Cijk_Dijk.
    problem_type VARCHAR,  -- Tensile's, such as Cijk_Ailk_Bljk_HHS_BH.
    settings VARCHAR,  -- Features that the file states beside the problem type.
    ldd BIGINT,
    ldc BIGINT,
    lda BIGINT,
    ldb BIGINT,
    -- For Tensile's files, load/bench_problem_types.sql derives the rest from the above.
    trans_a VARCHAR,
    trans_b VARCHAR,
    dtype VARCHAR,
    dest_dtype VARCHAR,
    compute_dtype VARCHAR,
    type_features VARCHAR,
    m BIGINT,
    n BIGINT,
    batch BIGINT,
    k BIGINT
);

CREATE TABLE raw_bench_solutions (
    file_id BIGINT NOT NULL,
    solution_id BIGINT NOT NULL,
    solution VARCHAR
);

-- The call behind each result of rocblas-bench or hipblaslt-bench.
CREATE TABLE raw_bench_calls (
    file_id BIGINT NOT NULL,
    result_id BIGINT NOT NULL,
    library VARCHAR NOT NULL,  -- rocblas or hipblaslt.
    revision VARCHAR,
    solution_index BIGINT,
    arguments VARCHAR  -- JSON: the cells as written, by the keys of their headings. NULL without a solution index.
);

CREATE TABLE raw_bench_results (
    file_id BIGINT NOT NULL,
    result_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    problem_id BIGINT NOT NULL,
    solution_id BIGINT NOT NULL,
    per_cu BOOLEAN NOT NULL,
    validation VARCHAR,
    time_us DOUBLE,
    score DOUBLE,
    -- As written: `winners` prints them so, and only the few rows that it prints need casting.
    time_text VARCHAR,
    score_text VARCHAR,
    progress VARCHAR,
    tiles_per_cu VARCHAR,
    total_gran VARCHAR,
    cu_gran VARCHAR,
    tile0_gran VARCHAR,
    tile1_gran VARCHAR,
    num_cus VARCHAR,
    mem_read_bytes VARCHAR,
    mem_write_bytes VARCHAR,
    clock_sys_mhz VARCHAR,
    clock_mem_mhz VARCHAR
);
