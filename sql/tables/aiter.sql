-- A tuned or untuned table of AITER.
CREATE TABLE raw_aiter_files (
    file_id BIGINT NOT NULL,
    is_tuned BOOLEAN NOT NULL,
    layout VARCHAR,  -- The known family that its name or else its header fits.
    headings VARCHAR[] NOT NULL,  -- Known headings are written in one way: `m` is `M`.
    key_columns VARCHAR[] NOT NULL  -- Without gfx, cu_num and _tag.
);

CREATE TABLE raw_aiter_rows (
    file_id BIGINT NOT NULL,
    row_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    cells VARCHAR[] NOT NULL,  -- One for each heading, trimmed. Numbers and flags are written as AITER writes them.
    cell_count BIGINT NOT NULL,  -- How many the file has.
    dtype VARCHAR,
    dest_dtype VARCHAR
);

-- A row of an untuned table, or a distinct miss of a log.
CREATE TABLE raw_aiter_calls (
    file_id BIGINT NOT NULL,
    call_no BIGINT NOT NULL,
    line BIGINT NOT NULL,
    family VARCHAR,
    headings VARCHAR[] NOT NULL,  -- Only what the call states.
    cells VARCHAR[] NOT NULL,
    times_logged BIGINT,
    traced_us DOUBLE
);
