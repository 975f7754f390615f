-- The cells that `merge` writes, for a table of rows of `profile_merge`. `column_no` is NULL for a new column.
-- A filled row gets measurements only, and never loses one to a cell that cannot be read.
CREATE MACRO _merged_cells(outcomes, base_collection, new_collection) AS TABLE
WITH applied AS MATERIALIZED (
    SELECT o.*, f.file_id
    FROM query_table(outcomes) AS o
    LEFT JOIN raw_files AS f ON f.collection = base_collection AND f.path = o.path
    WHERE o.outcome IN ('filled', 'overwritten', 'added')
),
old_columns AS MATERIALIZED (
    SELECT c.file_id, c.column_no, c.heading, c.column_key, d.unit_us
    FROM _sheet_columns AS c
    LEFT JOIN _duration_columns AS d ON d.file_id = c.file_id AND d.column_no = c.column_no
),
brought AS MATERIALIZED (
    SELECT a.path, a.line, a.operator, a.new_path, a.new_line, a.file_id, a.column_name, a.new_us, a.outcome,
        n.place, n.heading, n.role, n.cell, n.number
    FROM applied AS a
    JOIN _offered_cells(new_collection) AS n ON n.path = a.new_path AND n.line = a.new_line
    WHERE a.outcome = 'added' OR n.role = 'measurement'
),
-- Where each heading goes. Older files have the Profiling columns without that word. As in msmodeling, a MicroBench
-- counter is added only beside its Profiling counter.
placed AS (
    SELECT
        h.file_id, h.heading, coalesce(own.column_no, older.column_no) AS column_no,
        coalesce(own.unit_us, older.unit_us) IS NOT NULL AS is_duration, twin.column_no IS NOT NULL AS has_twin
    FROM (SELECT DISTINCT file_id, heading, _column_key(heading) AS column_key FROM brought) AS h
    LEFT JOIN old_columns AS own ON own.file_id = h.file_id AND own.column_key = h.column_key
    LEFT JOIN old_columns AS older
        ON older.file_id = h.file_id AND older.unit_us IS NULL AND 'profiling' || older.column_key = h.column_key
    LEFT JOIN old_columns AS twin ON twin.file_id = h.file_id AND starts_with(h.column_key, 'microbench')
        AND twin.column_key = replace(h.column_key, 'microbench', 'profilingaverage')
),
all_cells AS (
    SELECT
        b.path, b.line, b.operator, b.new_path, b.new_line, b.place, b.heading, p.column_no, b.role, b.cell, b.number,
        false AS is_main
    FROM brought AS b
    JOIN placed AS p ON p.file_id IS NOT DISTINCT FROM b.file_id AND p.heading = b.heading
    WHERE CASE
        WHEN b.file_id IS NULL THEN true
        WHEN b.role = 'measurement' THEN (p.column_no IS NOT NULL OR p.has_twin) AND b.new_us IS NOT NULL
            AND (b.number > 0 OR b.number <= 0 AND NOT p.is_duration)
        ELSE p.column_no IS NOT NULL OR b.role = 'case' AND b.cell <> ''
            OR regexp_matches(_column_key(b.heading), '^input|^output(shapes|datatypes)')
    END
    UNION ALL BY NAME
    SELECT
        a.path, a.line, a.operator, a.new_path, a.new_line, 9 AS place, a.column_name AS heading, c.column_no,
        'measurement' AS role, a.new_us / coalesce(c.unit_us, 1) AS number, true AS is_main
    FROM applied AS a
    LEFT JOIN old_columns AS c ON c.file_id = a.file_id AND c.heading = a.column_name
    -- A new file is a copy of the new rows.
    WHERE a.column_name IS NOT NULL AND (a.file_id IS NOT NULL OR a.layout <> 'profile')
)
SELECT path, line, operator, new_path, new_line, place, heading, column_no, role, cell, number
FROM all_cells
-- The duration keeps its own text where it goes into a column of the same name.
QUALIFY row_number() OVER (
    PARTITION BY path, operator, new_path, new_line, coalesce(CAST(column_no AS VARCHAR), heading)
    ORDER BY is_main, place
) = 1;
