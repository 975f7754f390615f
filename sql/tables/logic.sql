CREATE TABLE raw_logic_libraries (
    file_id BIGINT NOT NULL,
    layout VARCHAR NOT NULL,
    dialect VARCHAR NOT NULL,
    version VARCHAR,
    schedule VARCHAR,
    arch VARCHAR NOT NULL,
    cu_count BIGINT,
    is_apu BOOLEAN,
    devices VARCHAR,
    library_type VARCHAR NOT NULL,
    perf_metric VARCHAR,
    alt_impl VARCHAR,
    operation VARCHAR,
    total_indices BIGINT,
    transpose_a BOOLEAN,
    transpose_b BOOLEAN,
    conjugate_a BOOLEAN,
    conjugate_b BOOLEAN,
    batched BOOLEAN,
    strided_batched BOOLEAN,
    high_precision_accumulate BOOLEAN,
    data_code VARCHAR,
    a_code VARCHAR,
    b_code VARCHAR,
    dest_code VARCHAR,
    compute_code VARCHAR,
    xdl_code VARCHAR,
    problem_type VARCHAR NOT NULL,
    solution_count BIGINT NOT NULL,
    entry_count BIGINT,  -- NULL for a null or missing table.
    problem_type_line BIGINT NOT NULL,
    library_type_line BIGINT NOT NULL,
    folder_name VARCHAR NOT NULL,
    mac_a_code VARCHAR,
    mac_b_code VARCHAR,
    use_kd_tree BOOLEAN,
    header VARCHAR,  -- JSON: all but the problem type, the solutions and the tables.
    trees VARCHAR  -- JSON: a digest of each tree and of the tile indices, whatever the numbers of their solutions.
);

CREATE TABLE raw_logic_solutions (
    file_id BIGINT NOT NULL,
    solution_position BIGINT NOT NULL,
    line BIGINT NOT NULL,
    solution_index BIGINT,
    name VARCHAR,
    kernel_name VARCHAR,
    fingerprint VARCHAR NOT NULL,
    macro_tile_0 BIGINT,
    macro_tile_1 BIGINT,
    depth_u BIGINT,
    global_split_u BIGINT,
    work_group_mapping BIGINT,
    matrix_instruction VARCHAR,
    work_group VARCHAR,
    thread_tile VARCHAR,
    kernel_language VARCHAR,
    custom_kernel_name VARCHAR,
    assert_alpha VARCHAR,
    assert_beta VARCHAR,
    assert_c_equals_d BOOLEAN NOT NULL,
    enable_matrix_instruction BOOLEAN NOT NULL,
    ldc_equals_ldd BOOLEAN,  -- NULL if the solution does not say.
    parameters VARCHAR NOT NULL USING COMPRESSION zstd,
    uid VARCHAR,
    isa VARCHAR,  -- As in `9x4x2`.
    conditions VARCHAR  -- JSON: the parameters that `_condition_keys` lists.
);

-- The keys to which a solution's own problem type gives another value than the file's. The values are JSON, and
-- `header_value` is `null` for a key that the file's problem type lacks.
CREATE TABLE raw_logic_problem_overrides (
    file_id BIGINT NOT NULL,
    solution_position BIGINT NOT NULL,
    problem_key VARCHAR NOT NULL,
    own_value VARCHAR NOT NULL,
    header_value VARCHAR NOT NULL
);

CREATE TABLE raw_logic_sizes (
    file_id BIGINT NOT NULL,
    entry_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    m BIGINT NOT NULL,
    n BIGINT NOT NULL,
    batch BIGINT NOT NULL,
    k BIGINT NOT NULL,
    ldd BIGINT,
    ldc BIGINT,
    lda BIGINT,
    ldb BIGINT,
    more_indices VARCHAR,
    solution_position BIGINT NOT NULL,
    score DOUBLE NOT NULL
);

CREATE TABLE raw_logic_ranges (
    file_id BIGINT NOT NULL,
    entry_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    m_min BIGINT NOT NULL,
    m_max BIGINT NOT NULL,
    n_min BIGINT NOT NULL,
    n_max BIGINT NOT NULL,
    batch_min BIGINT NOT NULL,
    batch_max BIGINT NOT NULL,
    k_min BIGINT NOT NULL,
    k_max BIGINT NOT NULL,
    solution_position BIGINT NOT NULL,
    score DOUBLE NOT NULL
);

-- Solution positions outside the table: in a range tree, the tile indices or a decision tree.
CREATE TABLE raw_logic_references (
    file_id BIGINT NOT NULL,
    kind VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    solution_position BIGINT NOT NULL,
    reference_no BIGINT NOT NULL  -- Place among the file's references, from 1.
);
