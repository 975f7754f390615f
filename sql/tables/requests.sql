-- What the user wants changed in the files. An upgrade keeps these rows.

CREATE SEQUENCE raw_request_numbers;

-- Size entries to remove at the next export. A NULL matches anything.
-- Grain: one row per request.
CREATE TABLE prune_requests (
    request_no BIGINT DEFAULT nextval('raw_request_numbers'),  -- Orders the requests; filled in when left out.
    collection VARCHAR NOT NULL,  -- The collection to prune.
    path VARCHAR,  -- Only this logic file of the collection; NULL for all of them.
    m BIGINT NOT NULL,  -- Rows of the result.
    n BIGINT NOT NULL,  -- Columns of the result.
    batch BIGINT NOT NULL,  -- Batch count.
    k BIGINT NOT NULL,  -- The summed dimension.
    ldd BIGINT,  -- Leading dimension of D. If set, it does not match an entry without leading dimensions.
    ldc BIGINT,  -- Leading dimension of C. If set, it does not match an entry without leading dimensions.
    lda BIGINT,  -- Leading dimension of A. If set, it does not match an entry without leading dimensions.
    ldb BIGINT,  -- Leading dimension of B. If set, it does not match an entry without leading dimensions.
    trans_a VARCHAR,  -- Only libraries with this transpose of A: N, T or C. For real types, C equals T.
    trans_b VARCHAR,  -- Only libraries with this transpose of B: N, T or C. For real types, C equals T.
    dtype VARCHAR,  -- Only libraries with this input type. f32 matches an xf32 library only if `path` names it.
    entry_no BIGINT,  -- Only this entry, which must still have these sizes.
    first_only BOOLEAN DEFAULT false  -- Remove only the first matching entry of each file. An equal request removes the next.
);

-- Rows to add to operator files at the next export, unless they repeat a row.
-- Grain: one row per request.
CREATE TABLE shape_requests (
    request_no BIGINT DEFAULT nextval('raw_request_numbers'),  -- Orders the requests; filled in when left out.
    collection VARCHAR NOT NULL,  -- The collection that holds the file.
    path VARCHAR NOT NULL,  -- The operator file.
    input_shapes VARCHAR NOT NULL,  -- The input shapes of the new row, such as `8,64;32,64`.
    output_shapes VARCHAR NOT NULL,  -- The output shapes of the new row, such as `8,32`.
    extra VARCHAR,  -- JSON object of further cells by heading, such as `{"EP Size": 8}`.
    template_row BIGINT,  -- The `row_no` that gives all other cells; 1 if NULL.
    by_case BOOLEAN DEFAULT false  -- Find duplicates by the whole `case_key`. Applies to all requests of the file.
);

-- Sizes to point at a solution at the next export. If the file has no entry of the size, one is added.
-- Grain: one row per request.
CREATE TABLE entry_requests (
    collection VARCHAR NOT NULL,  -- The collection that holds the file.
    path VARCHAR NOT NULL,  -- The logic file.
    m BIGINT NOT NULL,  -- Rows of the result.
    n BIGINT NOT NULL,  -- Columns of the result.
    batch BIGINT NOT NULL,  -- Batch count.
    k BIGINT NOT NULL,  -- The summed dimension.
    solution_position BIGINT NOT NULL,  -- The solution, by its place in the file as synced, from 0.
    score DOUBLE,  -- The new score. If NULL, an entry keeps its score and a new entry gets 0.
    entry_no BIGINT  -- Which entry to change. It is needed only if the file has several entries of this size.
);

-- Parameters of solutions to set or remove at the next export.
-- Grain: one row per request.
CREATE TABLE parameter_requests (
    collection VARCHAR NOT NULL,  -- The collection to edit.
    path VARCHAR,  -- Only this logic file of the collection; NULL for all of them.
    solution_position BIGINT,  -- Only this solution, by its place in the file as synced, from 0; NULL for all of them.
    key VARCHAR NOT NULL,  -- The parameter, such as `StaggerU`, or `ProblemType.UseBias` for a nested one.
    value VARCHAR  -- The new value as JSON text, such as `8`, `true` or `"default"`; NULL removes the key.
);

-- Solutions to take out of their logic files at the next export.
-- Grain: one row per request.
CREATE TABLE retire_requests (
    collection VARCHAR NOT NULL,  -- The collection that holds the file.
    path VARCHAR NOT NULL,  -- The logic file.
    solution_position BIGINT NOT NULL,  -- The solution to take out, by its place in the file as synced, from 0.
    replacement_position BIGINT  -- The solution that gets its entries. If NULL, its entries are removed.
);

-- Cells of CSV files to set at the next export.
-- Grain: one row per request.
CREATE TABLE cell_requests (
    collection VARCHAR NOT NULL,  -- The collection that holds the file.
    path VARCHAR NOT NULL,  -- The CSV file.
    row_no BIGINT NOT NULL,  -- The row's number among the data rows of the file as synced, from 1.
    column_name VARCHAR NOT NULL,  -- The heading of the column.
    value VARCHAR  -- The new text of the cell; NULL empties it.
);
