-- What the warehouse knows of itself and of the files that it has seen. An upgrade keeps the rows of the tables
-- here (but for the first two), and rebuilds every other raw table from the stored bytes.
-- No table has an index or a key: DuckDB does not reclaim the deleted rows of one that has.

CREATE TABLE raw_format (
    version INTEGER NOT NULL
);

-- The objects that this release created. All others are the user's.
CREATE TABLE raw_catalog (
    name VARCHAR NOT NULL,
    type VARCHAR NOT NULL
);

-- Tells this warehouse from others that publish into the same folder.
CREATE TABLE raw_identity (
    id VARCHAR NOT NULL
);

CREATE TABLE raw_collections (
    collection VARCHAR NOT NULL,
    folder VARCHAR NOT NULL,
    named BOOLEAN NOT NULL  -- Given its name by the user, so that it changes only when named again.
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
    options VARCHAR NOT NULL,  -- JSON: what the loader was told.
    synced_at TIMESTAMP NOT NULL
);

-- In order, the chunks of a file make up one or more zstd frames.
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

CREATE TABLE raw_problems (
    file_id BIGINT NOT NULL,
    line BIGINT,
    severity VARCHAR NOT NULL,
    message VARCHAR NOT NULL
);
