-- How the operator files of one collection differ from those of another: `FROM profile_diff('old', 'new', 2)`.
-- Files pair by path, and rows by signature and output types. Where a file has several cases of a signature, rows
-- pair by case. With `min_us := 1`, a change of less than 1 microsecond does not count.
-- Grain: one row per signature or case that differs. A file that only one side has is one row.
CREATE MACRO profile_diff(old_collection, new_collection, threshold_pct, min_us := 0) AS TABLE
WITH unpaired AS MATERIALIZED (
    FROM _unpaired_files(old_collection, new_collection, ['profile'])
),
listed AS (
    SELECT
        collection, path, line, signature, output_dtypes, case_key, case_columns, latency_us,
        rtrim(input_shapes, ';') || ' ' || rtrim(input_dtypes, ';') AS shapes
    FROM profile_rows
    WHERE collection IN (old_collection, new_collection) AND path NOT IN (SELECT path FROM unpaired)
    -- A MatMul's signature is the same with B transposed, which only the shapes show.
    QUALIFY row_number() OVER (PARTITION BY collection, path, case_key, shapes ORDER BY latency_us IS NULL, row_no) = 1
),
counted AS (
    SELECT *, count(*) OVER (PARTITION BY collection, path, signature, output_dtypes) AS siblings FROM listed
),
keyed AS MATERIALIZED (
    SELECT
        collection, path, line, signature, output_dtypes, case_columns, latency_us, shapes,
        CASE WHEN max(siblings) OVER (PARTITION BY path, signature, output_dtypes) > 1 THEN case_key || shapes ELSE '' END
            AS variant
    FROM counted
),
judged AS (
    SELECT
        path, signature,
        coalesce(b.line, a.line) AS line,
        coalesce(b.shapes, a.shapes) AS item,
        a.latency_us AS old_us,
        b.latency_us AS new_us,
        CASE
            WHEN a.case_columns <> b.case_columns THEN a.case_columns || ' -> ' || b.case_columns
            WHEN variant <> '' THEN nullif(coalesce(b.case_columns, a.case_columns), '{}')
        END AS remark,
        CASE
            WHEN a.shapes <> b.shapes THEN 'the inputs were ' || a.shapes
            WHEN a.collection IS NULL OR b.collection IS NULL THEN NULL
            WHEN (a.latency_us IS NULL) <> (b.latency_us IS NULL) THEN 'measured on one side only'
        END AS obstacle,
        CASE
            WHEN a.collection IS NULL THEN 'added'
            WHEN b.collection IS NULL THEN 'removed'
            WHEN obstacle IS NOT NULL THEN 'incomparable'
            WHEN _moved(a.latency_us, b.latency_us, threshold_pct) AND round(abs(b.latency_us - a.latency_us), 6) >= min_us
                THEN CASE WHEN b.latency_us < a.latency_us THEN 'improved' ELSE 'regressed' END
        END AS change
    FROM (FROM keyed WHERE collection = old_collection) AS a
    FULL JOIN (FROM keyed WHERE collection = new_collection) AS b USING (path, signature, output_dtypes, variant)
)
SELECT
    path,  -- The file, relative to its collection.
    line,  -- The line in the new file; for a removed row, the line in the old file.
    'signature' AS subject,  -- What differs: a `signature` or a whole `file`.
    item,  -- The row's input shapes and data types.
    change,  -- `added`, `removed`, `improved`, `regressed` or `incomparable`.
    old_us AS old_value,  -- The duration in the old file.
    new_us AS new_value,  -- The duration in the new file.
    'us' AS unit,  -- Always `us`, microseconds, so lower is better.
    CASE WHEN obstacle IS NULL THEN _change_pct(old_us, new_us) END AS change_pct,  -- The duration's change in percent.
    coalesce(obstacle, remark) AS detail,  -- Why two rows are not compared, or the case columns that differ.
    signature  -- msmodeling's key for the row: shapes, data types and input formats.
FROM judged
WHERE change IS NOT NULL
UNION ALL BY NAME
FROM unpaired;
