-- The entries of size tables and of range tables alike, each with the kind of its solution.
-- DuckDB only: it formats numbers as text.
CREATE VIEW _logic_entries AS
WITH entries AS (
    SELECT
        file_id, entry_no, line, m, n, batch, k,
        coalesce(more_indices, '') AS more_numbers,
        CASE WHEN ldd IS NULL THEN '' ELSE concat_ws(', ', ldd, ldc, lda, ldb) END AS leading_dims,
        false AS is_range,
        solution_position,
        score
    FROM raw_logic_sizes
    UNION ALL
    -- The eight numbers of a range, in their order, identify it.
    SELECT
        file_id, entry_no, line, m_min, m_max, n_min, n_max, concat_ws(',', batch_min, batch_max, k_min, k_max), '',
        true, solution_position, score
    FROM raw_logic_ranges
)
SELECT
    e.file_id, e.entry_no, e.line, e.m, e.n, e.batch, e.k, e.more_numbers, e.leading_dims, e.is_range,
    e.solution_position, e.score,
    CASE WHEN NOT isnan(e.score) THEN e.score END AS sort_score,  -- NaN would sort above every number.
    s.fingerprint,  -- NULL if the entry points outside the list of solutions.
    s.ldc_equals_ldd,
    s.matrix_instruction,
    coalesce(s.assertions, '') AS assertions,
    coalesce(s.uses_matrix_instruction, false) AS uses_matrix_instruction
FROM entries AS e
LEFT JOIN _logic_solution_kinds AS s ON s.file_id = e.file_id AND s.solution_position = e.solution_position;
