-- The cases that a collection offers to `profile_merge`, from its operator files and its pooled traces.
-- `quantity` is the kind of duration, as in `_duration_columns`. As in msmodeling, an `op_summary` gives its fastest
-- launch as the Average Duration, and a `kernel_details` gives its mean as the Profiling Average Duration.
CREATE MACRO _offered_cases(new_collection) AS TABLE
WITH quantities AS (
    SELECT r.file_id, r.row_no, arg_min(d.quantity, d.choice_no) AS quantity
    FROM raw_sheet_rows AS r
    JOIN _duration_columns AS d ON d.file_id = r.file_id
    JOIN raw_sheets AS s ON s.file_id = r.file_id
    WHERE r.file_id IN (SELECT file_id FROM _operator_files WHERE collection = new_collection)
        AND _cell_number(r.cells[d.column_no], s.thousands_marks[d.column_no]) > 0
    GROUP BY r.file_id, r.row_no
),
offers AS (
    SELECT
        path, line, 'profile' AS layout, file_id, row_no, operator, input_shapes, input_dtypes, output_shapes,
        case_columns, work_key, latency_us, quantity
    FROM _operator_rows LEFT JOIN quantities USING (file_id, row_no)
    WHERE collection = new_collection
    UNION ALL BY NAME
    SELECT
        path, line, layout, case_no, operator, input_shapes, input_dtypes, output_shapes, '{}' AS case_columns, work_key,
        CASE layout WHEN 'op_summary' THEN min_us ELSE mean_us END AS latency_us,
        CASE layout WHEN 'op_summary' THEN 'averageduration' ELSE 'profilingaverageduration' END AS quantity
    FROM _trace_cases
    WHERE collection = new_collection
)
SELECT
    path, line, layout, file_id, row_no, case_no, operator, input_shapes, input_dtypes, output_shapes, case_columns,
    work_key, latency_us, quantity, _case_facts(case_columns) AS facts
FROM offers
QUALIFY row_number() OVER (
    PARTITION BY operator, work_key, facts ORDER BY latency_us IS NULL, layout <> 'profile', path, line
) = 1;
