-- What tells apart the solutions that one size may have side by side.
-- DuckDB only: it formats numbers as text.
CREATE VIEW _logic_solution_kinds AS
SELECT
    file_id,
    solution_position,
    fingerprint,
    ldc_equals_ldd,
    matrix_instruction,
    -- Only a number is an assertion.
    concat_ws(
        ', ',
        'alpha = ' || TRY_CAST(assert_alpha AS DOUBLE),
        'beta = ' || TRY_CAST(assert_beta AS DOUBLE),
        CASE WHEN assert_c_equals_d THEN 'C = D' END
    ) AS assertions,
    enable_matrix_instruction OR matrix_instruction IS NOT NULL AS uses_matrix_instruction
FROM raw_logic_solutions;
