-- A sheet is a table of text cells under a header: an operator file, a trace or a list of shapes.

CREATE TABLE raw_sheets (
    file_id BIGINT NOT NULL,
    operator VARCHAR,  -- Only for an operator file.
    thousands_marks VARCHAR[]  -- For each column, the mark that separates thousands in a cell such as 1,250, or NULL.
);

CREATE TABLE raw_sheet_columns (
    file_id BIGINT NOT NULL,
    column_no BIGINT NOT NULL,
    heading VARCHAR NOT NULL  -- Trimmed, and distinct within the file.
);

CREATE TABLE raw_sheet_rows (
    file_id BIGINT NOT NULL,
    row_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    cells VARCHAR[] NOT NULL
);

CREATE TABLE raw_profile_rows (
    file_id BIGINT NOT NULL,
    row_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    input_shapes VARCHAR NOT NULL,
    input_dtypes VARCHAR NOT NULL,
    input_formats VARCHAR NOT NULL,
    output_shapes VARCHAR NOT NULL,
    output_dtypes VARCHAR NOT NULL,
    output_formats VARCHAR NOT NULL,
    case_columns VARCHAR NOT NULL,
    signature VARCHAR NOT NULL,
    case_key VARCHAR NOT NULL,
    latency_us DOUBLE
);

CREATE TABLE raw_traces (
    file_id BIGINT NOT NULL,
    layout VARCHAR NOT NULL  -- kernel_details or op_summary.
);

CREATE TABLE raw_trace_kernels (
    file_id BIGINT NOT NULL,
    row_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    step_id BIGINT,
    device_id BIGINT,
    stream_id BIGINT,
    name VARCHAR,
    type VARCHAR,
    op_state VARCHAR,
    core VARCHAR,
    start_ns BIGINT,
    duration_us DOUBLE,
    wait_us DOUBLE,
    block_dim BIGINT,
    input_shapes VARCHAR,
    input_dtypes VARCHAR,
    input_formats VARCHAR,
    output_shapes VARCHAR,
    output_dtypes VARCHAR,
    output_formats VARCHAR
);

-- Launches whose cells do not line up with the header, so that none of their values can be trusted.
CREATE TABLE raw_trace_ragged (
    file_id BIGINT NOT NULL,
    line BIGINT NOT NULL
);
