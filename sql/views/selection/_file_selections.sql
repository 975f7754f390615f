-- What one file's table gives each size, when it is searched alone: the columns of `_search`.
-- `sizes` has a unique `size_id`, and `file_id`, m, n, batch and k.
CREATE MACRO _file_selections(sizes, with_predicates) AS TABLE
WITH bare_sizes AS MATERIALIZED (
    SELECT
        size_id, file_id AS search_id, m, n, batch, k, l.cu_count,
        NULL::BIGINT AS lda, NULL::BIGINT AS ldb, NULL::BIGINT AS ldc, NULL::BIGINT AS ldd,
        NULL::DOUBLE AS alpha, NULL::DOUBLE AS beta, NULL::BOOLEAN AS c_equals_d
    FROM query_table(sizes)
    JOIN raw_logic_libraries AS l USING (file_id)
),
single_files AS (
    SELECT DISTINCT search_id, 1 AS table_no, search_id AS file_id, NULL AS refusal FROM bare_sizes
)
FROM _search('bare_sizes', 'single_files', with_predicates);
