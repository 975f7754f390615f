-- The columns of a sheet that hold a row's duration, in the order in which they are tried. msmodeling's come first.
-- A median, a minimum or another such column counts only in a file that has no mean. Without a unit, it is us.
CREATE VIEW _duration_columns AS
WITH named AS (
    SELECT
        file_id, column_no, heading,
        regexp_extract(column_key, '^(.*?(?:duration|latency|time))[(\[]?([nuμm]?s|sec)?[)\]]?$', 1) AS quantity,
        regexp_extract(column_key, '(?:duration|latency|time)[(\[]?([nuμm]?s|sec)?[)\]]?$', 1) AS unit
    FROM _sheet_columns
    WHERE role = 'measurement'
),
ranked AS (
    SELECT
        file_id, column_no, heading, quantity, unit,
        CASE
            WHEN quantity = 'averageduration' THEN 1
            WHEN quantity IN ('microbenchduration', 'microbenchaverageduration') THEN 2
            WHEN quantity = 'profilingaverageduration' THEN 3
            WHEN quantity = 'duration' THEN 4
            WHEN regexp_full_match(quantity, '(profiling|microbench)?(average|avg|mean)?'
                || '(task|kernel|op|device|elapsed|exec|execution|run)?(duration|latency|time)')
                AND (unit <> '' OR quantity <> 'time') THEN 5
            WHEN regexp_matches(quantity, 'std|dev(iation)?(duration|latency)|var|wait|start|time$') THEN NULL
            WHEN regexp_matches(quantity, 'median|p50') THEN 6
            WHEN quantity <> '' THEN 7
        END AS preference
    FROM named
)
SELECT
    file_id, column_no, heading, quantity,
    CAST(CASE unit WHEN 'ns' THEN 0.001 WHEN 'ms' THEN 1e3 WHEN 's' THEN 1e6 WHEN 'sec' THEN 1e6 ELSE 1 END AS DOUBLE)
        AS unit_us,
    preference * 100000 + column_no AS choice_no
FROM ranked
WHERE preference IS NOT NULL
QUALIFY preference <= greatest(5, min(preference) OVER (PARTITION BY file_id));
