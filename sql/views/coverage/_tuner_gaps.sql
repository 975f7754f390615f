-- The untuned GEMMs of one device, each with the file whose problem type it is tuned under. `gaps` has rows of `_coverage`.
--
-- That is the file that answers the GEMM today, so that the new entry will be reached; or else its plainest library.
-- `group_key` is equal for the files that the build would pool, and `file_ids` keeps only those of the same types.
CREATE MACRO _tuner_gaps(gaps) AS TABLE
WITH offered AS (
    SELECT
        x.size_no, f.file_id, f.trans_a, f.trans_b, f.dtype, f.dest_dtype, f.compute_dtype, f.is_xf32, f.is_classic,
        x.file_id = x.selected_file_id AS answers,
        length(f.pool_name) AS name_length,
        f.path,
        CAST(row(f.pool, f.amax, f.bias_dtypes, f.alpha_vector) AS VARCHAR) AS group_key,
        list_position(f.bias_dtypes, x.bias_dtype) AS bias_place
    FROM (
        SELECT
            size_no, selected_file_id, bias_dtype,
            unnest(list_distinct(list_append(coalesce(file_ids, []), selected_file_id))) AS file_id
        FROM query_table(gaps)
    ) AS x
    JOIN _selection_files AS f USING (file_id)
),
homes AS (
    SELECT *, count(DISTINCT (trans_a, trans_b, dtype)) OVER (PARTITION BY size_no) > 1 AS is_ambiguous
    FROM offered
    QUALIFY row_number() OVER (PARTITION BY size_no ORDER BY answers DESC NULLS LAST, name_length, path) = 1
),
alike AS (
    SELECT size_no, list(o.file_id ORDER BY o.file_id) AS file_ids
    FROM homes AS h
    JOIN offered AS o USING (size_no, dtype, dest_dtype, compute_dtype, is_xf32, is_classic)
    GROUP BY size_no
)
SELECT
    g.size_no AS gap_id, g.line, g.m, g.n, g.batch, g.k, g.calls, g.work, g.selected_file_id, g.solution_position,
    h.file_id AS home_id, h.group_key, h.bias_place, h.is_ambiguous, a.file_ids
FROM query_table(gaps) AS g
LEFT JOIN homes AS h USING (size_no)
LEFT JOIN alike AS a USING (size_no);
