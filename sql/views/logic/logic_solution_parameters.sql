-- Every parameter of every solution, with `DefaultSolution` applied and aliases resolved.
-- A mapping gives one row for each of its keys, such as `ProblemType.UseBias`.
-- Grain: one row per (collection, path, solution_position, key).
-- DuckDB only: it reads JSON.
CREATE VIEW logic_solution_parameters AS
-- Two lists side by side are three times as fast as the macro `_json_members`.
WITH outer_members AS (
    SELECT
        f.collection, f.path, s.solution_position,
        unnest(json_keys(s.parameters)) AS outer_key,
        CAST(unnest(json_extract(s.parameters, '$.*')) AS VARCHAR) AS outer_value
    FROM raw_logic_solutions AS s
    JOIN raw_files AS f ON f.file_id = s.file_id
),
members AS (
    SELECT
        collection, path, solution_position, outer_key, outer_value,
        unnest(CASE WHEN starts_with(outer_value, '{"') THEN json_keys(outer_value) ELSE [NULL] END) AS inner_key,
        unnest(CASE WHEN starts_with(outer_value, '{"') THEN json_extract(outer_value, '$.*') END) AS inner_value
    FROM outer_members
)
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    solution_position,  -- Place in the file's list of solutions, from 0.
    -- The name of the parameter, such as `StaggerU` or `ProblemType.UseBias`.
    CASE WHEN inner_key IS NULL THEN outer_key ELSE outer_key || '.' || inner_key END AS key,
    -- The value as JSON text, such as `8`, `true`, `"default"` or `[16,16,1]`.
    coalesce(CASE WHEN inner_key IS NULL THEN outer_value ELSE CAST(inner_value AS VARCHAR) END, 'null') AS value,
    TRY_CAST(value AS DOUBLE) AS number  -- The value, if it is a number.
FROM members;
