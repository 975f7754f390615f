-- The different solutions of a size, ranked by score: among all of them, and among those of the same kind.
-- Two solutions that differ in LdcEqualsLdd, or in having that key, are never compared.
CREATE VIEW _logic_size_choices AS
SELECT
    file_id, entry_no, line, size, solution_position,
    row_number() OVER same_size AS place,
    first_value(line) OVER same_size AS best_line,
    row_number() OVER same_kind AS place_in_kind,
    first_value(line) OVER same_kind AS best_line_in_kind
FROM _logic_shared_sizes AS s
WHERE s.place = 1
WINDOW
    same_size AS (PARTITION BY file_id, size, ldc_equals_ldd ORDER BY sort_score DESC NULLS LAST, entry_no),
    same_kind AS (
        PARTITION BY file_id, size, ldc_equals_ldd, assertions, matrix_instruction
        ORDER BY sort_score DESC NULLS LAST, entry_no
    );
