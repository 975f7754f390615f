-- A value has a scalar type that the runtime rejects: `true`, `1` and `1.0` are different types in the built library.
-- Every release reads the first group of keys as whole numbers. The other groups hold for TensileLite from version 5 on;
-- older files ship with `SourceSwap: 1` and the like, and they load.
-- DuckDB only: its dialect of regular expressions.
CREATE VIEW _lint_wrong_type AS
WITH mappings AS (
    SELECT file_id, problem_type_line AS line, NULL AS solution_position, problem_type AS json_text
    FROM raw_logic_libraries
    UNION ALL
    SELECT file_id, line, solution_position, parameters FROM raw_logic_solutions
),
searched AS (
    SELECT
        m.file_id, m.line, m.solution_position,
        l.dialect = 'tensilelite' AND coalesce(l.version, '') NOT LIKE '4.%' AS is_strict,
        regexp_extract_all(
            m.json_text,
            '"(?:DepthU|MacroTile[01]|GlobalSplitU|StaggerU|WorkGroupMapping|WorkGroupMappingXCC|StreamK'
            || '|Assert(?:Free[01]|Summation)ElementMultiple)":(?:null|true|false|"[^"]*"|-?\d+\.\d+)'
        ) || CASE WHEN is_strict THEN regexp_extract_all(
            m.json_text,
            '"(?:DirectToLds|DirectToLdsMetadata|StaggerUStride|SwapGlobalReadOrder|TransposeLDSMetadata|UsePLRPack)"'
            || ':(?:null|true|false|"[^"]*"|-?\d+\.\d+)'
        ) ELSE [] END AS whole_numbers,
        CASE WHEN is_strict THEN regexp_extract_all(
            m.json_text,
            '"(?:Activation|BufferLoad|BufferStore|ExpandPointerSwap|LDSTrInst|MIArchVgpr|NoReject|PreloadKernArgs'
            || '|SourceSwap|StorePriorityOpt|TailloopInNll|Transpose[AB]|Use64bShadowLimit)":(?:null|"[^"]*"|-?[\d.]+)'
        ) END AS booleans,
        CASE WHEN is_strict THEN regexp_extract_all(m.json_text, '"GlobalReadPerMfma":(?:null|true|false|"[^"]*"|-?\d+)[,}]') END
            AS fractions
    FROM mappings AS m
    JOIN raw_logic_libraries AS l ON l.file_id = m.file_id
),
wrong AS (
    SELECT
        file_id, line, solution_position,
        unnest(flatten([
            list_transform(whole_numbers, lambda pair: [pair, 'a whole number']),
            list_transform(booleans, lambda pair: [pair, 'true or false']),
            list_transform(fractions, lambda pair: [rtrim(pair, ',}'), 'a number with a decimal point'])
        ])) AS fault
    FROM searched
)
SELECT 'defect' AS severity, false AS has_fix, file_id, min(line) AS line, NULL AS entry_no,
    arg_min_null(solution_position, line) AS solution_position,
    concat(
        regexp_replace(fault[1], '^"(\w+)":', '\1 is '), ' here', ' and in ' || nullif(count(*) - 1, 0) || ' more of the solutions',
        ', but the runtime needs ', fault[2]
    ) AS message
FROM wrong
GROUP BY file_id, fault;
