-- The rows of all of a dump's files carry the id of its first file, and their line in their own.

CREATE TABLE raw_dumps (
    file_id BIGINT NOT NULL,
    first_file VARCHAR NOT NULL,  -- Relative to the dump's folder.
    op_bits INTEGER,  -- The low bits of a task id that are its op index. NULL only while the dump loads.
    has_tasks BOOLEAN NOT NULL,
    has_static_ops BOOLEAN NOT NULL,
    has_cell_tables BOOLEAN NOT NULL,
    has_accesses BOOLEAN NOT NULL,
    has_static_counts BOOLEAN NOT NULL,
    has_access_tasks BOOLEAN NOT NULL,
    has_access_cells BOOLEAN NOT NULL,
    has_edges BOOLEAN  -- NULL in a Parquet folder of an earlier format.
);

CREATE TABLE raw_dump_tasks (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    seq_no BIGINT NOT NULL,
    task_id BIGINT NOT NULL,
    func_key BIGINT NOT NULL,
    root_hash VARCHAR,
    op_magic BIGINT NOT NULL,
    leaf_index BIGINT NOT NULL,
    leaf_hash VARCHAR,
    core_type BIGINT NOT NULL,
    psg_id BIGINT NOT NULL,
    wrap_id BIGINT,
    static_count BIGINT,  -- As written: it may be negative, or exceed the list.
    func_hash VARCHAR,
    successors BIGINT[] NOT NULL
);

CREATE TABLE raw_dump_static_ops (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    func_key BIGINT NOT NULL,
    root_hash VARCHAR NOT NULL,
    func_name VARCHAR NOT NULL,
    op_idx BIGINT NOT NULL,
    incast_slots BIGINT[] NOT NULL,
    outcast_slots BIGINT[] NOT NULL,
    successors BIGINT[] NOT NULL
);

CREATE TABLE raw_dump_edges (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    stitch_kind VARCHAR NOT NULL,
    slot BIGINT NOT NULL,
    producer_func_key BIGINT NOT NULL,
    producer_func_idx BIGINT NOT NULL,
    producer_op_idx BIGINT NOT NULL,
    producer_task_id BIGINT NOT NULL,
    consumer_func_key BIGINT NOT NULL,
    consumer_func_idx BIGINT NOT NULL,
    consumer_op_idx BIGINT NOT NULL,
    consumer_task_id BIGINT NOT NULL
);

CREATE TABLE raw_dump_slot_mappings (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    frontend_slot BIGINT NOT NULL,
    runtime_slot BIGINT NOT NULL,
    role VARCHAR NOT NULL  -- Trimmed, but otherwise as written.
);

-- The pieces between the semicolons of each name cell that is not blank.
CREATE TABLE raw_dump_slot_names (
    file_id BIGINT NOT NULL,
    name_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    runtime_slot BIGINT NOT NULL,
    kind VARCHAR NOT NULL,  -- `tensor` or `func`.
    verbatim VARCHAR NOT NULL,
    trimmed VARCHAR NOT NULL
);

CREATE TABLE raw_dump_cell_tables (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    slot BIGINT NOT NULL,
    stitch_policy VARCHAR NOT NULL,
    root_hash VARCHAR NOT NULL,
    func_key BIGINT NOT NULL,
    cell_shape BIGINT[] NOT NULL,
    cell_count BIGINT NOT NULL,
    outcast_count BIGINT NOT NULL
);

CREATE TABLE raw_dump_accesses (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    seq_no BIGINT NOT NULL,
    slot BIGINT NOT NULL,
    func_idx BIGINT NOT NULL,
    op_idx BIGINT NOT NULL,
    task_id BIGINT NOT NULL,
    access_type VARCHAR NOT NULL,
    cells BIGINT[] NOT NULL,
    all_concrete BIGINT NOT NULL
);

-- The rows that were skipped, or of which a part was not understood. Each has a warning too, but warnings are capped.
CREATE TABLE raw_dump_unread_rows (
    file_id BIGINT NOT NULL,
    file_name VARCHAR NOT NULL,  -- Relative to the dump's folder.
    line BIGINT NOT NULL
);
