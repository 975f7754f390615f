-- The entries whose size, with all its numbers, has another entry in the file.
-- `place` ranks the entries that have the same size and solution, the best score first.
CREATE VIEW _logic_shared_sizes AS
WITH shared AS (
    SELECT file_id, m, n, batch, k, more_numbers, leading_dims
    FROM _logic_entries
    GROUP BY file_id, m, n, batch, k, more_numbers, leading_dims
    HAVING count(*) > 1
)
SELECT
    file_id, entry_no, line, m, n, k, solution_position, sort_score, fingerprint,
    ldc_equals_ldd, assertions, matrix_instruction,
    _logic_size_text(m, n, batch, k, more_numbers, leading_dims) AS size,
    row_number() OVER same_solution AS place,
    first_value(line) OVER same_solution AS best_line
FROM _logic_entries
SEMI JOIN shared USING (file_id, m, n, batch, k, more_numbers, leading_dims)
WINDOW same_solution AS (
    PARTITION BY file_id, m, n, batch, k, more_numbers, leading_dims, solution_position
    ORDER BY sort_score DESC NULLS LAST, entry_no
);
