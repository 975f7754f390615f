-- Every parameter of every solution, with `DefaultSolution` applied and aliases resolved.
-- A mapping gives one row for each of its keys, such as `ProblemType.UseBias`.
-- Grain: one row per (collection, path, solution_position, key).
-- DuckDB only: it reads JSON.
CREATE VIEW logic_solution_parameters AS
WITH solutions AS (
    SELECT f.collection, f.path, s.solution_position, s.parameters
    FROM raw_logic_solutions AS s
    JOIN raw_files AS f ON f.file_id = s.file_id
)
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    solution_position,  -- Place in the file's list of solutions, from 0.
    key,  -- The name of the parameter, such as `StaggerU` or `ProblemType.UseBias`.
    value,  -- The value as JSON text, such as `8`, `true`, `"default"` or `[16,16,1]`.
    TRY_CAST(value AS DOUBLE) AS number  -- The value, if it is a number.
FROM _one_row_per_parameter(solutions);
