-- Every parameter of every solution, with `DefaultSolution` applied and aliases resolved.
-- A mapping gives one row for each of its keys, such as `ProblemType.UseBias`.
-- Grain: one row per (collection, path, solution_position, key).
-- DuckDB only: it reads JSON.
CREATE VIEW logic_solution_parameters AS
WITH outer_members AS (
    SELECT f.collection, f.path, s.solution_position, unnest(_json_members(s.parameters)) AS member
    FROM raw_logic_solutions AS s
    JOIN raw_files AS f ON f.file_id = s.file_id
),
members AS (
    SELECT
        collection, path, solution_position,
        member.key AS outer_key,
        CAST(member.value AS VARCHAR) AS outer_value,
        unnest(
            CASE WHEN starts_with(member.value, '{"') THEN _json_members(member.value) ELSE [NULL] END
        ) AS nested
    FROM outer_members
)
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    solution_position,  -- Place in the file's list of solutions, from 0.
    -- The name of the parameter, such as `StaggerU` or `ProblemType.UseBias`.
    CASE WHEN nested IS NULL THEN outer_key ELSE outer_key || '.' || nested.key END AS key,
    -- The value as JSON text, such as `8`, `true`, `"default"` or `[16,16,1]`.
    coalesce(CASE WHEN nested IS NULL THEN outer_value ELSE CAST(nested.value AS VARCHAR) END, 'null') AS value,
    TRY_CAST(value AS DOUBLE) AS number  -- The value, if it is a number.
FROM members;
