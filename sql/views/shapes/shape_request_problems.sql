-- Another name for `shape_request_errors`: the shape requests that cannot be applied.
-- Grain: one row per request that has an error.
CREATE VIEW shape_request_problems AS
SELECT
    collection,  -- The collection that the request names.
    path,  -- The file that the request names.
    request_no,  -- The request's number in `shape_requests`.
    subject,  -- What is wrong: `file` (it does not exist), `template` or `request`.
    message  -- What is wrong, and what to do.
FROM shape_request_errors;
