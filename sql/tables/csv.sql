-- The cells of every synced CSV, as written. A list of texts is stored as one text, with chr(31) between them.

CREATE TABLE raw_csv_files (
    file_id BIGINT NOT NULL,
    delimiter VARCHAR,
    header VARCHAR,  -- The cells of the header; NULL if there is none.
    headings VARCHAR NOT NULL,  -- A distinct name for each cell of the widest row.
    parquet_types VARCHAR,  -- Only for a Parquet file, which has no rows in raw_csv_rows.
    table_name VARCHAR  -- NULL until its rows are in their typed table.
);

CREATE TABLE raw_csv_columns (
    file_id BIGINT NOT NULL,
    column_no BIGINT NOT NULL,  -- From 1.
    heading VARCHAR NOT NULL,
    column_name VARCHAR NOT NULL,
    reading VARCHAR,  -- How this file's cells become values: a key of READINGS. NULL if all are empty.
    decimal_mark VARCHAR  -- The mark that its numbers have, or that a new one should have. NULL if that is not known.
);

CREATE TABLE raw_csv_rows (
    file_id BIGINT NOT NULL USING COMPRESSION rle,
    row_no BIGINT NOT NULL,
    lines_above BIGINT USING COMPRESSION rle,  -- It rarely changes, so it is quicker to store than the line.
    line BIGINT AS (row_no + lines_above),
    cells VARCHAR AS (NULL),  -- JSON by heading. Only Parquet folders of format versions 1 and 2 have it.
    joined_cells VARCHAR USING COMPRESSION fsst  -- On short rows it is as small as zstd, and faster.
);

-- Rows of a large CSV that give back their bytes exactly, so that raw_file_chunks leaves those out.
-- Every later release must still read them, as ingest/stored_bytes.py does.
CREATE TABLE raw_csv_spans (
    file_id BIGINT NOT NULL,
    next_chunk_no INTEGER NOT NULL,  -- The bytes belong before this chunk.
    first_row_no BIGINT NOT NULL,
    last_row_no BIGINT NOT NULL,
    line_end VARCHAR NOT NULL
);
