-- The parameter requests that cannot be applied, that remove a key which is not there, or that look like a slip.
CREATE VIEW _parameter_request_faults AS
WITH keyed AS (
    SELECT
        file_id, solution_position, key, split_part(key, '.', 1) AS outer_key,
        min(value) AS value, count(DISTINCT [value]) > 1 AS has_several_values
    FROM _parameter_edits
    GROUP BY file_id, solution_position, key
),
-- Two requests overlap if they have the same position, or if one is for all. Equality joins keep many requests fast.
overlapping AS (
    SELECT a AS one, b AS other
    FROM keyed AS a
    JOIN keyed AS b ON b.file_id = a.file_id AND b.outer_key = a.outer_key AND b.solution_position = a.solution_position
    UNION ALL
    SELECT unnest([a, b]) AS one, unnest([b, a]) AS other
    FROM keyed AS a
    JOIN keyed AS b ON b.file_id = a.file_id AND b.outer_key = a.outer_key
    WHERE b.solution_position IS NULL
),
contradicted AS (
    SELECT DISTINCT one.file_id AS file_id, one.solution_position AS solution_position, one.key AS key
    FROM overlapping
    WHERE (one.key = other.key AND (one.has_several_values OR other.has_several_values OR one.value IS DISTINCT FROM other.value))
        OR starts_with(one.key, other.key || '.') OR starts_with(other.key, one.key || '.')
),
-- Only a nested key or a removal needs a look at the solutions.
in_solutions AS (
    SELECT
        r.file_id, r.solution_position, r.key,
        bool_or(json_exists(s.parameters, _json_pointer(r.key))) AS has_key,
        bool_or(json_exists(s.parameters, '/ProblemType')) AS has_problem_type,
        bool_or(
            contains(r.key, '.')
            AND json_type(s.parameters, _json_pointer(regexp_replace(r.key, '\.[^.]*$', ''))) <> 'OBJECT'
        ) AS is_below_a_value
    FROM (
        SELECT
            file_id, solution_position, key,
            unnest(CASE WHEN solution_position IS NULL THEN range(solution_count) ELSE [solution_position] END) AS reached
        FROM _parameter_edits
        WHERE value IS NULL OR contains(key, '.')
    ) AS r
    JOIN raw_logic_solutions AS s ON s.file_id = r.file_id AND s.solution_position = r.reached
    GROUP BY r.file_id, r.solution_position, r.key
),
-- The solutions of a file have nearly the same keys, so the first one stands for all.
sampled AS (
    SELECT r.collection, r.given_path, r.solution_position, r.key AS given_key, r.value AS given_value, s.parameters
    FROM _parameter_edits AS r
    JOIN raw_logic_solutions AS s ON s.file_id = r.file_id AND s.solution_position = coalesce(r.solution_position, 0)
    WHERE r.value IS NOT NULL AND length(r.key) > 3
),
new_keys AS (
    SELECT collection, given_path, solution_position, given_key, parameters
    FROM sampled AS s
    SEMI JOIN (
        SELECT collection, given_path, solution_position, given_key
        FROM sampled
        GROUP BY ALL
        HAVING NOT bool_or(json_exists(parameters, _json_pointer(given_key)))
    ) AS n
        ON n.collection = s.collection AND n.given_key = s.given_key
            AND n.given_path IS NOT DISTINCT FROM s.given_path AND n.solution_position IS NOT DISTINCT FROM s.solution_position
),
-- A request may add a key, but a new key that is one letter away from an existing one is likely a typing error.
misspelt AS (
    SELECT collection, given_path, solution_position, given_key, min(key) AS similar_key
    FROM _one_row_per_parameter(new_keys)
    WHERE damerau_levenshtein(lower(key), lower(given_key)) <= 1 OR key = 'ProblemType.' || given_key
    GROUP BY collection, given_path, solution_position, given_key
),
kinds AS (
    SELECT
        collection, given_path, solution_position, given_key,
        _json_kind(parameters -> _json_pointer(given_key)) AS old_kind,
        _json_kind(TRY_CAST(given_value AS JSON)) AS new_kind
    FROM sampled
),
retyped AS (
    SELECT collection, given_path, solution_position, given_key, min(old_kind) AS old_kind, min(new_kind) AS new_kind
    FROM kinds AS k
    GROUP BY collection, given_path, solution_position, given_key
    HAVING bool_and(k.old_kind <> k.new_kind)
),
checked AS (
    SELECT
        r.collection, r.path, r.given_path, r.solution_position, r.key, r.value,
        coalesce(s.has_key, false) OR (
            r.solution_position IS NULL AND starts_with(r.key, 'ProblemType.')
            AND json_exists(l.problem_type, _json_pointer(regexp_replace(r.key, '^ProblemType\.', '')))
        ) AS has_key,
        CASE
            WHEN NOT regexp_full_match(r.key, '[^.\s]+(\.[^.\s]+)*')
                THEN 'write a key such as StaggerU or ProblemType.UseBias'
            WHEN NOT json_valid(r.value) AND lower(trim(r.value)) IN ('true', 'false')
                THEN 'the value is not JSON; write ' || lower(trim(r.value)) || ' in small letters'
            WHEN NOT json_valid(r.value) THEN 'the value is not JSON; write text in double quotes, as in "default"'
            WHEN _no_such_solution(r.solution_position, r.solution_count) IS NOT NULL
                THEN _no_such_solution(r.solution_position, r.solution_count)
            WHEN c.key IS NOT NULL THEN 'another request gives this key a different value; keep one'
            WHEN retired.file_id IS NOT NULL THEN 'another request retires this solution; keep one'
            WHEN r.key = 'SolutionIndex' AND r.file_id IN (SELECT file_id FROM _retire_edits)
                THEN 'a retire request numbers the solutions of this file again; keep one'
            WHEN r.key = 'ProblemType' AND r.solution_position IS NULL
                THEN 'name one key of the problem type, such as ProblemType.UseBias'
            WHEN r.value IS NULL THEN NULL
            WHEN s.is_below_a_value THEN 'the key before the last dot is not a mapping; set that key as a whole'
            WHEN starts_with(r.key, 'ProblemType.') AND r.solution_position IS NOT NULL AND NOT s.has_problem_type
                THEN 'this solution uses the problem type of the file; set the key for all solutions'
        END AS message
    FROM _parameter_edits AS r
    JOIN raw_logic_libraries AS l ON l.file_id = r.file_id
    LEFT JOIN contradicted AS c
        ON c.file_id = r.file_id AND c.key = r.key AND c.solution_position IS NOT DISTINCT FROM r.solution_position
    LEFT JOIN in_solutions AS s
        ON s.file_id = r.file_id AND s.key = r.key AND s.solution_position IS NOT DISTINCT FROM r.solution_position
    LEFT JOIN (SELECT DISTINCT file_id, solution_position FROM _retire_edits) AS retired
        ON retired.file_id = r.file_id AND retired.solution_position = r.solution_position
),
faults AS (
    SELECT collection, path, solution_position, key, 'error' AS severity, message
    FROM checked
    WHERE message IS NOT NULL
    UNION ALL
    -- The file is already as requested, so nothing stops it from being written.
    SELECT collection, given_path, solution_position, key, 'warning', 'there is no such key to remove'
    FROM checked
    WHERE value IS NULL AND message IS NULL
    GROUP BY collection, given_path, solution_position, key
    HAVING NOT bool_or(has_key)
    UNION ALL
    SELECT collection, given_path, solution_position, given_key, 'warning', 'this adds a new key; did you mean ' || similar_key || '?'
    FROM misspelt
    UNION ALL
    SELECT collection, given_path, solution_position, given_key, 'warning', 'this puts ' || new_kind || ' in place of ' || old_kind
    FROM retyped
    UNION ALL
    SELECT DISTINCT
        collection, given_path, solution_position, key, 'warning',
        'a SolutionIndex must be the position of its solution; `lint --fix` sets it'
    FROM checked
    WHERE key = 'SolutionIndex' AND message IS NULL AND value IS NOT NULL
        AND value IS DISTINCT FROM CAST(solution_position AS VARCHAR)
    UNION ALL
    SELECT r.collection, r.path, r.solution_position, r.key, 'error', 'no logic file of the collection has such a solution'
    FROM parameter_requests AS r
    SEMI JOIN raw_collections AS c ON c.collection = r.collection
    ANTI JOIN (SELECT collection, solution_position FROM _parameter_edits WHERE given_path IS NULL) AS e
        ON e.collection = r.collection AND e.solution_position IS NOT DISTINCT FROM r.solution_position
    WHERE r.path IS NULL
)
SELECT
    'parameter_requests' AS request_table, collection, path, CAST(NULL AS BIGINT) AS request_no,
    _parameter_words(solution_position, key) AS request, severity, message
FROM faults;
