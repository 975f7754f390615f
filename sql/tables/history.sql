-- What `history` has read from git. The repository has all of it, so an upgrade of the tables starts them empty.

-- One row for each file that a commit changed. Paths start at the top of the repository.
CREATE TABLE raw_history_changes (
    repository VARCHAR NOT NULL,
    commit VARCHAR NOT NULL,
    parent VARCHAR,
    commit_no BIGINT NOT NULL,
    date TIMESTAMP NOT NULL,
    author VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    old_path VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    old_blob VARCHAR,
    blob VARCHAR,  -- NULL if the commit deleted the file.
    base_blob VARCHAR  -- The file's last version before the commit that loads.
);

CREATE TABLE raw_history_blobs (
    blob_id BIGINT NOT NULL,  -- The first 60 bits of `blob`.
    blob VARCHAR NOT NULL,
    kind VARCHAR,  -- NULL if it did not load.
    line BIGINT,
    message VARCHAR  -- Why it did not load.
);

CREATE TABLE raw_history_libraries (
    blob_id BIGINT NOT NULL,
    library VARCHAR NOT NULL  -- What a rename must keep: architecture, transposes and data type, or AITER's family.
);

CREATE TABLE raw_history_solutions (
    blob_id BIGINT NOT NULL,
    solution_position BIGINT NOT NULL,
    name VARCHAR,
    kernel_name VARCHAR,
    fingerprint VARCHAR NOT NULL,
    restrictions VARCHAR NOT NULL  -- Its LdcEqualsLdd and its assertions on alpha, beta and C = D.
);

-- The columns of raw_logic_sizes.
CREATE TABLE raw_history_sizes (
    blob_id BIGINT NOT NULL,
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

-- These two have columns of raw_aiter_files and raw_aiter_rows.
CREATE TABLE raw_history_aiter_files (
    blob_id BIGINT NOT NULL,
    headings VARCHAR[] NOT NULL,
    key_columns VARCHAR[] NOT NULL
);

CREATE TABLE raw_history_aiter_rows (
    blob_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    cells VARCHAR[] NOT NULL,
    cell_count BIGINT NOT NULL
);
