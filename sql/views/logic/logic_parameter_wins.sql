-- Which values of the solution parameters win where. A win is a table entry that names a solution with the value.
-- Releases of Tensile write a switch as `true` or as `1`. Both count as 1 here, and `false` counts as 0.
-- Grain: one row per (collection, arch, dtype, key, value).
-- DuckDB only: it reads JSON.
CREATE VIEW logic_parameter_wins AS
WITH entry_counts AS (
    SELECT file_id, solution_position, count(*) AS entries
    FROM _logic_solution_uses
    WHERE entry_no IS NOT NULL
    GROUP BY file_id, solution_position
),
winners AS (
    SELECT l.collection, l.arch, l.dtype, e.entries, s.parameters
    FROM raw_logic_solutions AS s
    JOIN entry_counts AS e ON e.file_id = s.file_id AND e.solution_position = s.solution_position
    JOIN _logic_libraries AS l ON l.file_id = s.file_id
),
counted AS (
    SELECT
        collection, arch, dtype, key,
        CASE value WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE value END AS setting,
        sum(entries) AS entries,
        count(*) AS solutions
    FROM _one_row_per_parameter(winners)
    WHERE key NOT IN (SELECT label_key FROM _solution_label_keys)
    GROUP BY collection, arch, dtype, key, setting
)
SELECT
    collection,  -- The synced folder that holds the logic files.
    arch,  -- GPU architecture, such as gfx942.
    dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    key,  -- The name of the parameter, such as `StaggerU` or `ProblemType.UseBias`.
    setting AS value,  -- The value as JSON text, with 1 for `true` and 0 for `false`.
    TRY_CAST(setting AS DOUBLE) AS number,  -- The value, if it is a number.
    CAST(entries AS BIGINT) AS wins,  -- The number of table entries whose solution has this value.
    -- This value's share of the wins of the parameter, for this collection, architecture and type, in percent.
    CAST(100 * entries / sum(entries) OVER (PARTITION BY collection, arch, dtype, key) AS DOUBLE) AS wins_pct,
    solutions AS solution_count  -- The number of winning solutions that have this value.
FROM counted;
