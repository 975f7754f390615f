-- The retire requests that cannot be applied to their file, and those that would empty it.
CREATE VIEW _retire_request_faults AS
WITH other_uses AS (
    SELECT file_id, solution_position, min(kind) AS kind
    FROM raw_logic_references
    GROUP BY file_id, solution_position
),
retired AS (
    SELECT file_id, solution_position, count(*) AS versions
    FROM _retire_edits
    GROUP BY file_id, solution_position
),
checked AS (
    SELECT
        r.collection, r.path, r.solution_position,
        coalesce(
            _no_such_solution(r.solution_position, r.solution_count),
            _no_such_solution(r.replacement_position, r.solution_count),
            CASE
                WHEN own.versions > 1 THEN 'another request gives it a different replacement; keep one'
                WHEN replacement.versions IS NOT NULL
                    THEN concat('its replacement ', r.replacement_position, ' is retired too; name one that stays')
                WHEN r.replacement_position IS NULL AND u.kind IS NOT NULL
                    THEN concat('it is named in the ', replace(u.kind, '_', ' '), '; give a replacement_position')
            END
        ) AS message
    FROM _retire_edits AS r
    JOIN retired AS own ON own.file_id = r.file_id AND own.solution_position = r.solution_position
    LEFT JOIN retired AS replacement
        ON replacement.file_id = r.file_id AND replacement.solution_position = r.replacement_position
    LEFT JOIN other_uses AS u ON u.file_id = r.file_id AND u.solution_position = r.solution_position
)
SELECT
    'retire_requests' AS request_table, collection, path, CAST(NULL AS BIGINT) AS request_no,
    concat('solution ', solution_position) AS request, 'error' AS severity, message
FROM checked
WHERE message IS NOT NULL
UNION ALL
SELECT 'retire_requests', collection, path, NULL, 'every solution', 'warning', 'the file will have no solution left'
FROM _retire_edits
WHERE _no_such_solution(solution_position, solution_count) IS NULL
GROUP BY collection, path, solution_count
HAVING count(DISTINCT solution_position) = solution_count;
