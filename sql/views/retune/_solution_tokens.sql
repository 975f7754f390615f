-- Every token that a name of a solution may have, for the `file_id` and `solution_position` in `chosen_solutions`.
--
-- A token is the capitals of a parameter and its value: `GlobalSplitU: 8` is GSU8. Tensile keeps the digits of a
-- parameter's name (AF0EM1) and TensileLite drops them (AFEM1), so both are listed. Where two parameters give the same
-- token, the second is AFEM1#2. The stored name adds only what no parameter says, because an edit can outdate it.
CREATE MACRO _solution_tokens(chosen_solutions) AS TABLE
WITH chosen AS MATERIALIZED (
    SELECT
        file_id, solution_position, name, parameters, matrix_instruction, ldc_equals_ldd,
        'MT' || macro_tile_0 || 'x' || macro_tile_1 || 'x' || depth_u AS tile
    FROM raw_logic_solutions
    SEMI JOIN query_table(chosen_solutions) AS wanted USING (file_id, solution_position)
),
members AS MATERIALIZED (
    SELECT
        file_id, solution_position,
        unnest(json_keys(parameters)) AS key,
        CAST(unnest(json_extract(parameters, '$.*')) AS VARCHAR) AS value
    FROM chosen
),
spellings AS (
    SELECT
        key, value,
        unnest(list_distinct([regexp_replace(key, '[a-z]', '', 'g'), regexp_replace(key, '[a-z0-9]', '', 'g')])) AS capitals,
        CASE
            WHEN key = 'ISA' AND regexp_full_match(value, '\[\d+,\d+,\d+\]')
                THEN printf('%s%s%x', value ->> 0, value ->> 1, TRY_CAST(value ->> 2 AS BIGINT))
            ELSE _token_value(value)
        END AS written
    FROM (SELECT DISTINCT key, value FROM members)
    WHERE regexp_matches(key, '^\d?[A-Z]') AND key <> 'ProblemType' AND key NOT IN (FROM _solution_label_keys)
),
of_parameters AS MATERIALIZED (
    SELECT file_id, solution_position, capitals, capitals || written AS token
    FROM members
    JOIN spellings USING (key, value)
    UNION ALL
    SELECT file_id, solution_position, 'CMS', 'CMS'
    FROM members
    WHERE key = 'UseCustomMainLoopSchedule' AND value IN ('true', '1')
    UNION ALL
    -- TensileLite leaves the K of the matrix instruction out.
    SELECT file_id, solution_position, NULL, unnest([
        tile,
        'MI' || matrix_instruction,
        'MI' || regexp_replace(matrix_instruction, '^(\d+x\d+)x\d+(x\d+)$', '\1\2'),
        CASE WHEN ldc_equals_ldd THEN 'SE' ELSE 'SN' END
    ])
    FROM chosen
),
of_names AS (
    SELECT n.file_id, n.solution_position, n.token
    FROM (SELECT file_id, solution_position, unnest(_name_tokens(name)) AS token FROM chosen) AS n
    ANTI JOIN of_parameters AS p ON p.file_id = n.file_id AND p.solution_position = n.solution_position
        AND p.capitals = _token_capitals(n.token)
),
counted AS (
    SELECT file_id, solution_position, token, count(*) AS times FROM of_parameters WHERE token IS NOT NULL GROUP BY ALL
    UNION ALL
    SELECT file_id, solution_position, token, count(*) FROM of_names GROUP BY ALL
)
SELECT file_id, solution_position, flatten(list(_numbered_tokens(token, times))) AS tokens
FROM counted
GROUP BY file_id, solution_position;
