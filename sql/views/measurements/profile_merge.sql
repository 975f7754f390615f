-- What `merge` does with each case of operator files or traces: `FROM profile_merge('database', 'new', false, false)`.
-- With `overwrite`, measurements are replaced. With `fill_only`, no row is added.
--
-- A case matches the rows of the same work (signature, bias and output type) whose case columns are equal. If there is
-- none, it matches those whose case columns do not contradict its own. Take rows with `Seq Len` 128 and 4096: a new row
-- with 128 fills the first, one with 512 is added, and a launch, which has no `Seq Len`, is ambiguous.
-- Grain: one row per new case and file that it matches; a case that matches none has one row.
CREATE MACRO profile_merge(base_collection, new_collection, overwrite, fill_only) AS TABLE
WITH offered AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY path, line, operator) AS offer_no FROM _offered_cases(new_collection)
    UNION ALL BY NAME
    SELECT fault AS path FROM _unknown_collections([base_collection, new_collection])
),
candidates AS (
    SELECT
        n.offer_no, n.facts AS new_facts, r.file_id, r.path, r.line, r.row_no, r.work_key, r.latency_us,
        _case_facts(r.case_columns) AS old_facts, n.operator = r.operator AS same_operator,
        n.input_shapes = r.input_shapes AS same_shapes, n.latency_us IS NOT NULL AS has_duration, n.operator,
        _is_transposed(r.work_key, r.input_shapes, n.input_shapes) AS is_transposed
    FROM offered AS n
    JOIN _operator_rows AS r ON r.family = _operator_family(n.operator) AND r.work_key = n.work_key
    WHERE r.collection = base_collection
),
-- An equal case wins, and its rows are then no longer open to other new cases.
closest AS (
    FROM candidates
    WHERE old_facts = new_facts OR _facts_agree(old_facts, new_facts)
    QUALIFY old_facts = new_facts OR NOT (
        bool_or(old_facts = new_facts) OVER (PARTITION BY offer_no, file_id)
        OR bool_or(old_facts = new_facts) OVER (PARTITION BY file_id, row_no)
    )
),
-- Of the duplicates of a case, one with the same shapes is taken, a measured one first.
matched AS (
    SELECT
        *,
        count(DISTINCT old_facts) OVER (PARTITION BY offer_no, file_id) AS old_cases,
        count(DISTINCT new_facts) OVER (PARTITION BY file_id, row_no) AS new_cases,
        list(line) OVER (
            PARTITION BY offer_no, file_id ORDER BY line ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
        ) AS lines
    FROM closest
    QUALIFY row_number() OVER (PARTITION BY offer_no, file_id ORDER BY NOT same_shapes, latency_us IS NULL, row_no) = 1
),
-- Two operators of the MatMul family may offer one case. The file's own operator gets the row.
ranked AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY file_id, work_key, old_facts ORDER BY NOT has_duration, NOT same_operator, offer_no
        ) = 1 AS is_chosen
    FROM matched
),
own_files AS (
    SELECT operator, min(path) AS path, arg_min(file_id, path) AS file_id
    FROM _operator_files
    WHERE collection = base_collection
    GROUP BY operator
),
judged AS (
    SELECT
        n.*, m.line AS old_line, m.latency_us AS old_us, m.lines, m.old_cases, m.is_transposed, d.heading,
        coalesce(m.path, f.path) AS old_path,
        _in_us(_cell_number(r.cells[d.column_no], s.thousands_marks[d.column_no]), d.unit_us) AS target_us,
        CASE
            WHEN m.line IS NULL THEN CASE WHEN fill_only THEN 'skipped' ELSE 'added' END
            WHEN m.old_cases > 1 OR m.new_cases > 1 THEN 'ambiguous'
            WHEN n.latency_us IS NULL OR NOT m.is_chosen THEN 'kept'
            WHEN m.latency_us IS NULL THEN 'filled'
            WHEN overwrite AND round(target_us, 6) IS DISTINCT FROM round(n.latency_us, 6) THEN 'overwritten'
            ELSE 'kept'
        END AS outcome
    FROM offered AS n
    LEFT JOIN ranked AS m ON m.offer_no = n.offer_no
    LEFT JOIN own_files AS f ON f.operator = n.operator
    LEFT JOIN _duration_targets('offered') AS d
        ON d.file_id = coalesce(m.file_id, f.file_id) AND d.quantity = n.quantity
    LEFT JOIN raw_sheet_rows AS r ON r.file_id = m.file_id AND r.row_no = m.row_no
    LEFT JOIN raw_sheets AS s ON s.file_id = m.file_id
)
SELECT
    old_path AS path,  -- The operator file, relative to its collection; NULL if the operator has no file yet.
    old_line AS line,  -- The line of the row that matches; NULL if none does.
    operator,  -- The operator of the new case.
    input_shapes,  -- Input shapes: `;` between tensors, `,` between dimensions.
    input_dtypes,  -- Input data types, such as `DT_BF16;FLOAT`.
    output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    case_columns,  -- JSON text of the new row's case columns, such as `{"Seq Len":"128"}`.
    outcome,  -- `filled`, `overwritten`, `kept`, `added`, `ambiguous`, or `skipped` for an unknown case with `fill_only`.
    old_us,  -- The row's duration before the merge, in microseconds; NULL if it is not measured.
    latency_us AS new_us,  -- The new duration, in microseconds; NULL if it is missing or cannot be read.
    -- The column that takes the new duration; NULL if none does.
    CASE WHEN outcome IN ('filled', 'overwritten', 'added') AND latency_us IS NOT NULL THEN coalesce(
        heading, CASE WHEN starts_with(quantity, 'profiling') THEN 'Profiling ' ELSE '' END || 'Average Duration(us)'
    ) END AS column_name,
    -- Why a case is ambiguous, why the row's duration will not be the new one, or that its operands differ.
    CASE
        WHEN outcome = 'ambiguous' AND old_cases > 1 THEN concat(
            old_cases, ' cases have this signature, on lines ', array_to_string(lines[:8], ', '),
            CASE WHEN len(lines) > 8 THEN ' and more' END
        )
        WHEN outcome = 'ambiguous' THEN 'several new cases fit this row'
        WHEN outcome = 'overwritten' AND heading IS NOT NULL AND target_us IS DISTINCT FROM old_us
            AND starts_with(quantity, 'profiling') THEN 'the duration in another column still counts first'
        WHEN outcome IN ('filled', 'overwritten') AND is_transposed THEN 'this row has an operand transposed'
    END AS detail,
    judged.path AS new_path,  -- The new operator file or trace, relative to its collection.
    judged.line AS new_line,  -- The line of the new row, or of the case's first launch.
    layout  -- The kind of the new file: `profile`, `kernel_details` or `op_summary`.
FROM judged;
