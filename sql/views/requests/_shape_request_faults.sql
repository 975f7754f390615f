-- The shape requests that cannot be applied.
CREATE VIEW _shape_request_faults AS
SELECT
    'shape_requests' AS request_table, collection, path, request_no, concat('request ', request_no) AS request,
    'error' AS severity, message
FROM shape_request_errors
WHERE path = _unpinned(path);
