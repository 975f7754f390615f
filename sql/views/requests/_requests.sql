-- The requests of every kind, each with a few words that tell it from the others.
CREATE VIEW _requests AS
SELECT collection, path, 'prune_requests' AS request_table, request_no, _size_words(m, n, batch, k) AS request
FROM prune_requests
UNION ALL
SELECT collection, path, 'shape_requests' AS request_table, request_no, 'shapes ' || input_shapes AS request
FROM shape_requests
UNION ALL
SELECT collection, path, 'entry_requests' AS request_table, NULL AS request_no, _size_words(m, n, batch, k) AS request
FROM entry_requests
UNION ALL
SELECT
    collection, path, 'parameter_requests' AS request_table, NULL AS request_no,
    _parameter_words(solution_position, key) AS request
FROM parameter_requests
UNION ALL
SELECT
    collection, path, 'retire_requests' AS request_table, NULL AS request_no,
    'solution ' || CAST(solution_position AS VARCHAR) AS request
FROM retire_requests
UNION ALL
SELECT collection, path, 'cell_requests' AS request_table, NULL AS request_no, _cell_words(row_no, column_name) AS request
FROM cell_requests;
