-- The retire requests that cannot be applied to their file, and those that would empty it or repeat an entry.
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
moved AS (
    SELECT
        s.file_id, s.m, s.n, s.batch, s.k, s.more_indices, s.ldd, s.ldc, s.lda, s.ldb,
        coalesce(e.solution_position, s.solution_position) AS position_before,
        coalesce(r.replacement_position, position_before) AS position_after
    FROM raw_logic_sizes AS s
    SEMI JOIN retired ON retired.file_id = s.file_id
    LEFT JOIN _entry_edits AS e ON e.file_id = s.file_id AND e.entry_no = s.entry_no
    LEFT JOIN _retire_edits AS r
        ON r.file_id = s.file_id AND r.solution_position = coalesce(e.solution_position, s.solution_position)
),
repeated AS (
    SELECT file_id, position_after
    FROM moved
    GROUP BY file_id, m, n, batch, k, more_indices, ldd, ldc, lda, ldb, position_after
    HAVING min(position_before) < max(position_before)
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
SELECT
    'retire_requests', f.collection, f.path, NULL, concat('replacement ', r.position_after), 'warning',
    concat(
        count(*), CASE WHEN count(*) = 1 THEN ' size' ELSE ' sizes' END,
        ' will have this solution twice; after the export, run `warehouse lint --fix`'
    )
FROM repeated AS r
JOIN raw_files AS f ON f.file_id = r.file_id
GROUP BY f.collection, f.path, r.position_after
UNION ALL
SELECT 'retire_requests', collection, path, NULL, 'every solution', 'warning', 'the file will have no solution left'
FROM _retire_edits
WHERE _no_such_solution(solution_position, solution_count) IS NULL
GROUP BY collection, path, solution_count
HAVING count(DISTINCT solution_position) = solution_count;
