-- The cells that each case of a collection brings, by the `path` and `line` where the case starts, in the order of
-- `place`. A measurement has a `number`. A trace's headings are msmodeling's; its mean or fastest duration is not here.
CREATE MACRO _offered_cells(new_collection) AS TABLE
WITH traced AS MATERIALIZED (
    FROM _trace_cases WHERE collection = new_collection
),
counter_lists AS (
    SELECT
        file_id, list(column_no ORDER BY column_no) AS column_nos, list(thousands_mark ORDER BY column_no) AS marks
    FROM _trace_counter_columns
    GROUP BY file_id
),
-- A launch is joined once and then unnested. A join for each counter would copy all its cells each time.
counter_cells AS (
    SELECT
        k.case_no, k.file_id, unnest(c.column_nos) AS column_no, unnest(c.marks) AS mark,
        unnest(list_select(r.cells, c.column_nos)) AS cell
    FROM _trace_case_launches AS k
    JOIN raw_sheet_rows AS r ON r.file_id = k.file_id AND r.row_no = k.row_no
    JOIN counter_lists AS c ON c.file_id = k.file_id
    WHERE k.collection = new_collection AND k.case_no IS NOT NULL
),
counter_sums AS (
    SELECT case_no, file_id, column_no, sum(number) AS total, count(number) AS numbers
    FROM (SELECT case_no, file_id, column_no, _cell_number(cell, mark) AS number FROM counter_cells)
    GROUP BY case_no, file_id, column_no
),
counter_means AS (
    SELECT s.case_no, c.heading, min(c.column_no) AS column_no, sum(s.total) / sum(s.numbers) AS mean
    FROM counter_sums AS s
    JOIN _trace_counter_columns AS c ON c.file_id = s.file_id AND c.column_no = s.column_no
    GROUP BY s.case_no, c.heading
)
SELECT
    f.path, r.line, c.column_no AS place, c.heading, c.role, r.cells[c.column_no] AS cell,
    CASE WHEN c.role = 'measurement' THEN _cell_number(r.cells[c.column_no], s.thousands_marks[c.column_no]) END
        AS number
FROM raw_sheet_rows AS r
JOIN raw_files AS f ON f.file_id = r.file_id
JOIN raw_sheets AS s ON s.file_id = r.file_id
JOIN _sheet_columns AS c ON c.file_id = r.file_id
WHERE f.collection = new_collection AND s.operator IS NOT NULL
UNION ALL BY NAME
SELECT
    path, line, unnest(range(1, 9)) AS place, 'base' AS role,
    unnest([
        'OP State', 'Accelerator Core', 'Input Shapes', 'Input Data Types', 'Input Formats', 'Output Shapes',
        'Output Data Types', 'Output Formats'
    ]) AS heading,
    unnest([
        op_state, core, input_cell, input_dtypes, input_formats, output_cell, output_dtypes, output_formats
    ]) AS cell
FROM traced
UNION ALL BY NAME
SELECT
    path, line, unnest([10, 11]) AS place, 'measurement' AS role, unnest([median_us, std_us]) AS number,
    unnest(['Profiling Median Duration(us)', 'Profiling Std Duration(us)']) AS heading
FROM traced
WHERE layout = 'kernel_details'
UNION ALL BY NAME
SELECT
    t.path, t.line, 11 + m.column_no AS place, 'measurement' AS role, m.mean AS number,
    CASE t.layout WHEN 'op_summary' THEN 'MicroBench ' ELSE 'Profiling Average ' END || m.heading AS heading
FROM traced AS t
JOIN counter_means AS m ON m.case_no = t.case_no;
