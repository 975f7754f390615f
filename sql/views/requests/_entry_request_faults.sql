-- The entry requests that cannot be applied to their file.
CREATE VIEW _entry_request_faults AS
WITH checked AS (
    SELECT
        r.collection, r.path, _size_words(r.m, r.n, r.batch, r.k) AS request,
        coalesce(l.total_indices, CASE WHEN NOT l.batched THEN 3 ELSE 4 END) AS indices,
        CASE
            WHEN NOT t.selects_by_size THEN concat('a ', l.library_type, ' library has no table of sizes')
            WHEN _no_such_solution(r.solution_position, l.solution_count) IS NOT NULL
                THEN _no_such_solution(r.solution_position, l.solution_count)
            WHEN NOT isfinite(r.given_score) OR r.given_score < 0
                THEN concat('the score is ', r.given_score, '; give a number of 0 or more')
            WHEN len(r.fitting_entries) > 1 THEN concat(
                'the entries ', array_to_string(r.fitting_entries, ', '), ' have this size; choose one with entry_no'
            )
            WHEN r.entry_no IS NULL AND r.given_entry_no IS NOT NULL
                THEN concat('the file has no entry ', r.given_entry_no, ' of this size; correct entry_no')
            WHEN r.entry_no IS NULL AND least(r.m, r.n, r.batch, r.k) < 1 THEN 'each number of a size must be 1 or more'
            WHEN r.entry_no IS NULL AND indices = 3 AND r.batch <> 1 THEN 'the library is not batched; give a batch of 1'
            WHEN r.entry_no IS NULL AND indices > 4
                THEN concat('the sizes of this library have ', indices, ' numbers, so a request cannot add one')
            WHEN min((r.solution_position, r.score)) OVER same_entry <> max((r.solution_position, r.score)) OVER same_entry
                THEN 'another request gives this entry a different solution or score; keep one'
            WHEN retired.file_id IS NOT NULL
                THEN concat('another request retires solution ', r.solution_position, '; keep one')
            WHEN pruned.file_id IS NOT NULL THEN 'a prune request removes this entry; keep one'
        END AS message
    FROM _entry_edits AS r
    JOIN raw_logic_libraries AS l ON l.file_id = r.file_id
    JOIN _logic_libraries AS t ON t.file_id = r.file_id
    LEFT JOIN (SELECT DISTINCT file_id, solution_position FROM _retire_edits) AS retired
        ON retired.file_id = r.file_id AND retired.solution_position = r.solution_position
    LEFT JOIN (SELECT DISTINCT file_id, entry_no FROM _prune_matches) AS pruned
        ON pruned.file_id = r.file_id AND pruned.entry_no = r.entry_no
    WINDOW same_entry AS (PARTITION BY r.file_id, r.m, r.n, r.batch, r.k, r.entry_no)
)
SELECT
    'entry_requests' AS request_table, collection, path, CAST(NULL AS BIGINT) AS request_no, request,
    'error' AS severity, message
FROM checked
WHERE message IS NOT NULL;
