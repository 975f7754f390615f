-- Which launches of a collection's traces have a measurement in a collection of operator files.
-- A case matches rows by signature, with ND equal to FORMAT_ND; MatMulV2, MatMulV3 and MatMulCommon share their files.
-- Of several rows it takes a measured one, then one of the same case, of the same shapes, and of the same operator.
-- Grain: one row per (collection, profile_collection, category, operator, case_no).
-- DuckDB only: it keys the launches with macros.
CREATE VIEW trace_coverage AS
WITH work AS MATERIALIZED (
    SELECT
        collection, category, operator, case_no, input_shapes, input_dtypes, input_formats, output_shapes,
        output_dtypes, signature, work_key, launches, total_us, mean_us
    FROM _trace_cases
    UNION ALL BY NAME
    SELECT collection, category, operator, launches, total_us, mean_us FROM trace_shapeless_operators
),
matches AS (
    SELECT
        w.collection, w.case_no, r.collection AS profile_collection, r.path, r.line, r.latency_us,
        count(DISTINCT r.work_key || r.case_columns) OVER (PARTITION BY w.collection, w.case_no, r.collection) AS cases
    FROM work AS w
    JOIN _operator_rows AS r
        ON r.family = _operator_family(w.operator) AND r.match_signature = _match_signature(w.operator, w.signature)
    JOIN _trace_pairs AS p ON p.collection = w.collection AND p.profile_collection = r.collection
    QUALIFY row_number() OVER (
        PARTITION BY w.collection, w.case_no, r.collection
        ORDER BY r.latency_us IS NULL, r.work_key <> w.work_key, r.input_shapes <> w.input_shapes,
            r.operator <> w.operator, r.path, r.row_no
    ) = 1
),
own_files AS (
    SELECT collection, family, min(path) AS path FROM _operator_files GROUP BY collection, family
)
SELECT
    w.collection,  -- The synced folder that holds the traces.
    p.profile_collection,  -- The synced folder that holds the operator files.
    w.category,  -- `compute` or `communication`.
    w.operator,  -- The operator: the trace's column Type; NULL in a level-0 trace.
    w.case_no,  -- The case's number, in the order of first launches; NULL for the launches without shapes.
    w.input_shapes,  -- Input shapes of the case's first launch: `;` between tensors, `,` between dimensions.
    w.input_dtypes,  -- Input data types, such as `DT_BF16;FLOAT`.
    w.input_formats,  -- Input formats, such as `ND;FRACTAL_NZ`.
    w.output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    w.output_dtypes,  -- Output data types, such as `DT_BF16;FLOAT`.
    w.launches,  -- The number of launches.
    w.total_us,  -- The sum of their durations, in microseconds.
    -- Their share of the time of all launches, communication included, in percent.
    round(100 * w.total_us / sum(w.total_us) OVER (PARTITION BY w.collection, p.profile_collection), 6) AS time_pct,
    -- Their share of the time of their category, compute or communication, in percent.
    round(100 * w.total_us / sum(w.total_us) OVER (PARTITION BY w.collection, p.profile_collection, w.category), 6)
        AS category_pct,
    m.latency_us IS NOT NULL AS covered,  -- Whether an operator file has a measurement for them.
    -- `measured`, `waiting` (a row without a measurement), `no row`, `no file` or `no shapes`.
    CASE
        WHEN w.case_no IS NULL THEN 'no shapes'
        WHEN m.latency_us IS NOT NULL THEN 'measured'
        WHEN m.line IS NOT NULL THEN 'waiting'
        WHEN f.path IS NOT NULL THEN 'no row'
        ELSE 'no file'
    END AS status,
    w.mean_us,  -- The mean duration of a launch in the trace, in microseconds.
    m.latency_us,  -- The duration in the operator file, in microseconds; NULL if not measured.
    round(m.latency_us / w.mean_us, 6) AS ratio,  -- The operator file's duration divided by the trace's mean.
    m.path AS profile_path,  -- The operator file that has the matching row, relative to its collection.
    m.line AS profile_line,  -- The line of the matching row.
    m.cases AS matching_cases,  -- How many cases have this signature. Above 1, the row may describe other work.
    w.signature  -- msmodeling's key: shapes, data types and input formats, but not the operator.
FROM work AS w
JOIN _trace_pairs AS p ON p.collection = w.collection
LEFT JOIN matches AS m
    ON m.collection = w.collection AND m.case_no = w.case_no AND m.profile_collection = p.profile_collection
LEFT JOIN own_files AS f ON f.collection = p.profile_collection AND f.family = _operator_family(w.operator);
