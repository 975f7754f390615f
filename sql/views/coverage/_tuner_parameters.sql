-- The parameters of solutions as the input of a tuner: one row for each key of `_tuner_keys` that a solution has.
-- `chosen` has `file_id` and `solution_position`. `value` is JSON, and NULL where the tuner would refuse it.
CREATE MACRO _tuner_parameters(chosen) AS TABLE
WITH stored AS (
    SELECT
        s.file_id, s.solution_position, l.dialect, s.parameters,
        from_json(s.parameters, '{
            "MatrixInstruction": ["BIGINT"], "MIBlock": ["BIGINT"], "MIWaveTile": ["BIGINT"], "MIWaveGroup": ["BIGINT"]
        }') AS mi,
        s.enable_matrix_instruction
    FROM raw_logic_solutions AS s
    SEMI JOIN query_table(chosen) AS c ON c.file_id = s.file_id AND c.solution_position = s.solution_position
    JOIN raw_logic_libraries AS l ON l.file_id = s.file_id
),
members AS (
    SELECT
        file_id, solution_position, dialect, enable_matrix_instruction,
        -- A logic file stores four numbers. The tuner needs nine, which give the tile too.
        CASE
            WHEN enable_matrix_instruction AND len(mi.MIBlock[:5] || mi.MIWaveTile || mi.MIWaveGroup) = 9
                THEN mi.MIBlock[:5] || mi.MIWaveTile || mi.MIWaveGroup
            WHEN len(mi.MatrixInstruction) IN (0, 9) THEN mi.MatrixInstruction
        END AS instruction,
        unnest(json_keys(parameters)) AS parameter_key,
        CAST(unnest(json_extract(parameters, '$.*')) AS VARCHAR) AS stored_value
    FROM stored
),
compared AS (
    SELECT
        m.*, t.accepted,
        TRY_CAST(CASE stored_value WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE stored_value END AS DOUBLE) AS amount
    FROM members AS m
    JOIN _tuner_keys AS t USING (dialect, parameter_key)
    WHERE stored_value <> 'null' AND NOT (parameter_key = 'ThreadTile' AND enable_matrix_instruction)
)
SELECT
    file_id, solution_position, parameter_key, stored_value,
    CASE
        WHEN parameter_key = 'MatrixInstruction' THEN CAST(to_json(instruction) AS VARCHAR)
        WHEN accepted IS NULL OR list_bool_or(list_transform(accepted, lambda a:
            stored_value = '"' || a || '"' AND NOT regexp_matches(a, '^-?\d')
            OR amount = floor(amount) AND amount
                BETWEEN TRY_CAST(split_part(a, '..', 1) AS DOUBLE) AND TRY_CAST(split_part(a, '..', -1) AS DOUBLE)
        )) THEN stored_value
    END AS value
FROM compared;
