-- The waiting requests, of every request table, that contradict each other, match nothing or are out of date.
-- An export does not write a file that has an error here, and keeps its requests.
-- Grain: one row per such request and file.
-- DuckDB only: it reads JSON.
CREATE VIEW request_problems AS
WITH faults AS (
    SELECT request_table, collection, path, request_no, request, severity, message FROM _request_file_faults
    UNION ALL
    SELECT request_table, collection, path, request_no, request, severity, message FROM _prune_request_faults
    UNION ALL
    SELECT request_table, collection, path, request_no, request, severity, message FROM _shape_request_faults
    UNION ALL
    SELECT request_table, collection, path, request_no, request, severity, message FROM _entry_request_faults
    UNION ALL
    SELECT request_table, collection, path, request_no, request, severity, message FROM _parameter_request_faults
    UNION ALL
    SELECT request_table, collection, path, request_no, request, severity, message FROM _retire_request_faults
    UNION ALL
    SELECT request_table, collection, path, request_no, request, severity, message FROM _cell_request_faults
)
SELECT
    collection,  -- The collection that the request names.
    path,  -- The file that the request is for; NULL if it is for all files.
    request_table,  -- The table that holds the request, such as `entry_requests`.
    request_no,  -- The request's number, in the tables that have one: `prune_requests` and `shape_requests`.
    request,  -- Which request it is, such as `size 64,64,1,256` or `StaggerU of solution 3`.
    severity,  -- `error`, or `warning` if the file is still written, as after a removal of something that is not there.
    message  -- What is wrong, and what to do.
FROM faults;
