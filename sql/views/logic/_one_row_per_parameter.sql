-- The rows of a relation, with its JSON column `parameters` replaced by one row for each `key` and `value`.
-- A mapping gives one row for each of its keys, such as `ProblemType.UseBias`.
CREATE MACRO _one_row_per_parameter(solutions) AS TABLE
-- Two lists side by side are three times as fast as the macro `_json_members`.
WITH outer_members AS (
    SELECT
        * EXCLUDE (parameters),
        unnest(json_keys(parameters)) AS outer_key,
        CAST(unnest(json_extract(parameters, '$.*')) AS VARCHAR) AS outer_value
    FROM query_table(solutions)
),
members AS (
    SELECT
        *,
        unnest(CASE WHEN starts_with(outer_value, '{"') THEN json_keys(outer_value) ELSE [NULL] END) AS inner_key,
        unnest(CASE WHEN starts_with(outer_value, '{"') THEN json_extract(outer_value, '$.*') END) AS inner_value
    FROM outer_members
)
SELECT
    * EXCLUDE (outer_key, outer_value, inner_key, inner_value),
    CASE WHEN inner_key IS NULL THEN outer_key ELSE outer_key || '.' || inner_key END AS key,
    coalesce(CASE WHEN inner_key IS NULL THEN outer_value ELSE CAST(inner_value AS VARCHAR) END, 'null') AS value
FROM members;
