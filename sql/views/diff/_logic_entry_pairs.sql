-- The entries of paired files, side by side: one row for each size and each kind of solution that it is tuned with.
-- Of several such entries in a file, the best is used; the old file's others are its `other_entries`.
--
-- A restricted solution (LdcEqualsLdd, or an assertion on alpha, beta or C = D) is compared only with one that has the
-- same restrictions. Leading dimensions and matrix instructions count only where two entries of one file differ in them.
-- So [64, 64, 1, 8] matches [64, 64, 1, 8, 64, 64, 64, 8], unless that file has the size with another ldb too.
--
-- `file_pairs` names a relation with rows of `_logic_file_pairs`, so that a caller who needs both pairs the files once.
CREATE MACRO _logic_entry_pairs(file_pairs) AS TABLE
WITH comparable_files AS MATERIALIZED (
    FROM query_table(file_pairs) WHERE old_file_id IS NOT NULL AND new_file_id IS NOT NULL AND mismatch IS NULL
),
sides AS (
    SELECT old_file_id, old_file_id AS file_id, false AS is_new FROM comparable_files
    UNION ALL
    SELECT old_file_id, new_file_id, true FROM comparable_files
),
listed AS MATERIALIZED (
    SELECT
        s.old_file_id, s.is_new, e.entry_no, e.line, e.m, e.n, e.batch, e.k, e.more_numbers, e.leading_dims, e.is_range,
        e.solution_position, e.score, e.sort_score, e.fingerprint, e.uses_matrix_instruction, e.ldc_equals_ldd,
        e.assertions
    FROM _logic_entries AS e
    JOIN sides AS s ON s.file_id = e.file_id
),
-- A solution without LdcEqualsLdd is general, unless it is older than the key. Then its twin says `false`.
old_twins AS (
    SELECT DISTINCT old_file_id, m, n, batch, k, more_numbers, true AS implied
    FROM listed
    GROUP BY old_file_id, is_new, m, n, batch, k, more_numbers
    HAVING bool_or(ldc_equals_ldd IS NULL) AND bool_or(NOT ldc_equals_ldd)
),
entries AS MATERIALIZED (
    SELECT
        old_file_id, is_new, entry_no, line, m, n, batch, k, more_numbers, leading_dims, is_range,
        solution_position, score, sort_score, fingerprint, uses_matrix_instruction,
        concat_ws(', ', CASE WHEN coalesce(ldc_equals_ldd, implied) THEN 'ldc = ldd' END, nullif(assertions, ''))
            AS only_for
    FROM listed
    LEFT JOIN old_twins USING (old_file_id, m, n, batch, k, more_numbers)
),
by_leading_dims AS (
    SELECT DISTINCT old_file_id, m, n, batch, k, more_numbers, only_for, true AS counts
    FROM entries
    GROUP BY old_file_id, is_new, m, n, batch, k, more_numbers, only_for
    HAVING min(leading_dims) <> max(leading_dims)
),
by_instruction AS (
    SELECT DISTINCT old_file_id, m, n, batch, k, more_numbers, only_for, true AS counts
    FROM entries
    GROUP BY old_file_id, is_new, m, n, batch, k, more_numbers, only_for, leading_dims
    HAVING bool_or(uses_matrix_instruction) AND NOT bool_and(uses_matrix_instruction)
),
ranked AS MATERIALIZED (
    SELECT
        old_file_id, is_new, entry_no, line, m, n, batch, k, more_numbers, leading_dims, is_range, only_for,
        solution_position, score, fingerprint,
        CASE WHEN d.counts THEN leading_dims ELSE '' END AS dims_key,
        i.counts IS NOT NULL AND uses_matrix_instruction AS instruction_key,
        first_value(entry_no) OVER (
            PARTITION BY old_file_id, is_new, m, n, batch, k, more_numbers, only_for, dims_key, instruction_key
            ORDER BY sort_score DESC NULLS LAST, entry_no
        ) AS best_entry_no
    FROM entries
    LEFT JOIN by_leading_dims AS d USING (old_file_id, m, n, batch, k, more_numbers, only_for)
    LEFT JOIN by_instruction AS i USING (old_file_id, m, n, batch, k, more_numbers, only_for)
),
olds AS (FROM ranked WHERE NOT is_new AND entry_no = best_entry_no),
news AS (FROM ranked WHERE is_new AND entry_no = best_entry_no),
others AS (
    SELECT
        old_file_id AS file_id,
        best_entry_no,
        list(struct_pack(entry_no, line, solution_position, score, fingerprint)) AS other_entries
    FROM ranked
    WHERE NOT is_new AND entry_no <> best_entry_no
    GROUP BY old_file_id, best_entry_no
),
matched AS (
    SELECT
        old_file_id, m, n, batch, k, more_numbers, only_for,
        coalesce(b.leading_dims, a.leading_dims) AS leading_dims,
        coalesce(b.is_range, a.is_range) AS is_range,
        a.entry_no AS old_entry_no, a.line AS old_line, a.solution_position AS old_position,
        a.fingerprint AS old_fingerprint, a.score AS old_score,
        b.entry_no AS new_entry_no, b.line AS new_line, b.solution_position AS new_position,
        b.fingerprint AS new_fingerprint, b.score AS new_score
    FROM olds AS a
    FULL JOIN news AS b USING (old_file_id, m, n, batch, k, more_numbers, only_for, dims_key, instruction_key)
)
SELECT
    p.old_file_id, p.new_file_id, p.old_path, p.new_path, p.old_unit, p.new_unit, p.same_unit, p.units,
    _logic_size_text(x.m, x.n, x.batch, x.k, x.more_numbers, x.leading_dims)
        || coalesce(' if ' || nullif(x.only_for, ''), '') AS size,
    CASE WHEN NOT x.is_range THEN x.m END AS m,
    CASE WHEN NOT x.is_range THEN x.n END AS n,
    CASE WHEN NOT x.is_range THEN x.batch END AS batch,
    CASE WHEN NOT x.is_range THEN x.k END AS k,
    x.old_entry_no, x.old_line, x.old_position, x.old_fingerprint, x.old_score,
    x.new_entry_no, x.new_line, x.new_position, x.new_fingerprint, x.new_score,
    x.old_score IS NOT DISTINCT FROM x.new_score AND x.old_fingerprint IS NOT DISTINCT FROM x.new_fingerprint AS identical,
    x.old_score = 0 OR x.new_score = 0 AS lacks_score,  -- A score of 0 is no measurement.
    x.only_for, r.other_entries
FROM matched AS x
JOIN comparable_files AS p ON p.old_file_id = x.old_file_id
LEFT JOIN others AS r ON r.file_id = x.old_file_id AND r.best_entry_no = x.old_entry_no;
