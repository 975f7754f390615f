-- The warehouse's records of itself and of the files that it has seen. An upgrade keeps the rows of the tables here
-- (except raw_format and raw_catalog), and fills every other raw table again from the stored bytes. So a column that
-- is added here must allow NULL or have a default.
-- No table has an index or a key: DuckDB does not reclaim the deleted rows of one that has.

CREATE TABLE raw_format (
    version INTEGER NOT NULL,
    tables_digest VARCHAR NOT NULL,  -- If a release has another, it parses the stored files again.
    catalog_digest VARCHAR NOT NULL  -- If only this one differs, it replaces the views, macros and comments.
);

-- The objects that this release created. All others are the user's.
CREATE TABLE raw_catalog (
    name VARCHAR NOT NULL,
    type VARCHAR NOT NULL
);

-- Identifies this warehouse in a Parquet folder that several warehouses publish into.
CREATE TABLE raw_identity (
    id VARCHAR NOT NULL
);

CREATE TABLE raw_collections (
    collection VARCHAR NOT NULL,
    folder VARCHAR NOT NULL,
    named BOOLEAN NOT NULL  -- The user gave the name, so only a sync with that name changes the collection.
);

CREATE TABLE raw_files (
    file_id BIGINT NOT NULL,  -- A hash of collection and path, the same on every machine.
    collection VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    kind VARCHAR,
    status VARCHAR NOT NULL,
    bytes BIGINT NOT NULL,
    sha256 VARCHAR,  -- Of the stored bytes; NULL if there are none.
    stamp VARCHAR,  -- Size, times and inode when read; NULL makes the next sync look at the content.
    options VARCHAR NOT NULL,  -- JSON: the options of the loader.
    synced_at TIMESTAMP NOT NULL
);

-- In order, the chunks of a file make up one or more zstd frames. They lack what raw_csv_spans names.
CREATE TABLE raw_file_chunks (
    file_id BIGINT NOT NULL,
    chunk_no INTEGER NOT NULL,
    data BLOB NOT NULL USING COMPRESSION uncompressed
);

-- The files that an export in place is about to write, or has written and not yet loaded. Empty between exports.
CREATE TABLE raw_exports (
    collection VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,  -- Of the new content.
    requests_cleared BOOLEAN NOT NULL
);

-- The typed tables of CSV and Parquet files. A table keeps its name for as long as it has a file.
CREATE TABLE raw_typed_tables (
    table_key VARCHAR NOT NULL,  -- JSON: the folder and the header that its files share.
    table_name VARCHAR NOT NULL,
    file_count BIGINT NOT NULL
);

CREATE TABLE raw_problems (
    file_id BIGINT NOT NULL,
    line BIGINT,
    severity VARCHAR NOT NULL,
    message VARCHAR NOT NULL
);
