-- The tuned sizes that may select another entry than their own. Only these are searched, which is a tenth of the work.
-- An entry wins its own size unless another has the same m, n and k, a grid folds its batch, or its solution is unusable.
CREATE VIEW _sizes_at_risk AS
WITH table_files AS (
    SELECT file_id, method, cu_count FROM _selection_files WHERE method IN ('exact', 'grid', 'kd_tree', 'nearest')
),
own_calls AS (
    SELECT
        e.file_id, e.m, e.n, e.batch, e.k, e.lda, e.ldb, e.ldc, e.ldd, f.method, f.cu_count, s.needs,
        CAST(NULL AS VARCHAR) AS fault, CAST(NULL AS DOUBLE) AS alpha, CAST(NULL AS DOUBLE) AS beta,
        CAST(NULL AS BOOLEAN) AS c_equals_d
    FROM raw_logic_sizes AS e
    JOIN table_files AS f USING (file_id)
    JOIN _solution_needs('table_files') AS s USING (file_id, solution_position)
),
crowded AS (
    SELECT file_id, m, n, k FROM raw_logic_sizes GROUP BY file_id, m, n, k HAVING min(batch) <> max(batch)
),
at_risk AS (
    SELECT DISTINCT c.file_id, c.m, c.n, c.batch, c.k, c.lda, c.ldb, c.ldc, c.ldd, c.cu_count, c.alpha, c.beta, c.c_equals_d
    FROM _with_unmet_need('own_calls', false) AS c
    LEFT JOIN crowded AS x USING (file_id, m, n, k)
    WHERE c.unmet IS NOT NULL
        OR (c.method <> 'exact' AND x.file_id IS NOT NULL)
        OR (c.method IN ('grid', 'kd_tree') AND c.batch <> 1)
)
SELECT
    row_number() OVER (ORDER BY file_id, m, n, batch, k, lda, ldb, ldc, ldd) AS size_id,
    file_id AS search_id, m, n, batch, k, lda, ldb, ldc, ldd, cu_count, alpha, beta, c_equals_d
FROM at_risk;
