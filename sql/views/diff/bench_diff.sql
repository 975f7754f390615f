-- How the winners of one benchmark run differ from those of another: `FROM bench_diff('old', 'new', 2)`.
-- Files pair by path, or whatever they are called if each side has only one. Problems pair by all that describes them.
-- One that has lost its last usable result has regressed.
-- Grain: one row per problem that differs. A file that only one side has is one row.
CREATE MACRO bench_diff(old_collection, new_collection, threshold_pct) AS TABLE
WITH result_kinds AS MATERIALIZED (
    SELECT list(DISTINCT kind) AS kinds FROM raw_files SEMI JOIN raw_bench_problems USING (file_id)
),
sides AS MATERIALIZED (
    SELECT count(*) = 2 AND count(DISTINCT collection) = 2 AS one_file_each
    FROM raw_files, result_kinds
    WHERE collection IN (old_collection, new_collection) AND list_contains(kinds, kind)
),
unpaired AS MATERIALIZED (
    FROM _unpaired_files(old_collection, new_collection, (SELECT kinds FROM result_kinds))
    WHERE NOT (SELECT one_file_each FROM sides)
),
problems AS MATERIALIZED (
    SELECT
        p.collection, p.path, p.arch, p.m, p.n, p.batch, p.k, w.solution, w.cu_count,
        CASE WHEN (SELECT one_file_each FROM sides) THEN '' ELSE p.path END AS pair,
        coalesce(w.line, p.line) AS line,
        concat_ws(
            ' ', p.sizes, p.trans_a || p.trans_b, p.dtype, 'to ' || nullif(p.dest_dtype, p.dtype),
            'in ' || p.compute_dtype, p.features
        ) AS item,
        nullif(concat_ws(', ', p.ldd, p.ldc, p.lda, p.ldb), '') AS leading_dims,
        coalesce(w.gflops, w.gflops_per_cu) AS score,
        CASE WHEN p.per_cu THEN 'gflops_per_cu' ELSE 'gflops' END AS unit
    FROM _bench_problems AS p
    LEFT JOIN bench_winners AS w ON w.collection = p.collection AND w.path = p.path AND w.problem_no = p.problem_no
    WHERE p.collection IN (old_collection, new_collection) AND p.path NOT IN (SELECT path FROM unpaired)
),
counted AS (
    SELECT *, count(*) OVER (PARTITION BY collection, pair, item) AS copies FROM problems
),
-- Device, unit and leading dimensions tell problems apart only where a file needs them to. Not every format has them.
keyed AS MATERIALIZED (
    SELECT
        collection, path, pair, arch, m, n, batch, k, solution, cu_count, line, item, leading_dims, score, unit,
        CASE WHEN max(copies) OVER (PARTITION BY pair, item) > 1 THEN concat_ws(' ', arch, unit, leading_dims) ELSE '' END
            AS variant
    FROM counted
    QUALIFY row_number() OVER (
        PARTITION BY collection, pair, item, arch, unit, leading_dims ORDER BY score DESC NULLS LAST, line
    ) = 1
),
judged AS (
    SELECT
        item,
        coalesce(b.path, a.path) AS path,
        coalesce(b.line, a.line) AS line,
        coalesce(b.m, a.m) AS m, coalesce(b.n, a.n) AS n, coalesce(b.batch, a.batch) AS batch, coalesce(b.k, a.k) AS k,
        a.score AS old_score, b.score AS new_score, a.solution AS old_solution, b.solution AS new_solution,
        CASE WHEN a.unit <> b.unit THEN NULL ELSE coalesce(b.unit, a.unit) END AS shared_unit,
        CASE
            WHEN a.unit <> b.unit THEN concat('scores in ', a.unit, ' and ', b.unit)
            WHEN a.arch <> b.arch THEN concat('different architectures, ', a.arch, ' and ', b.arch)
            WHEN a.cu_count <> b.cu_count THEN concat('different devices, ', a.cu_count, ' and ', b.cu_count, ' CUs')
            WHEN a.leading_dims <> b.leading_dims
                THEN concat('different leading dimensions, ', a.leading_dims, ' and ', b.leading_dims)
        END AS obstacle,
        CASE
            WHEN a.collection IS NULL THEN 'added'
            WHEN b.collection IS NULL THEN 'removed'
            WHEN obstacle IS NOT NULL THEN 'incomparable'
            WHEN a.score IS NULL AND b.score IS NOT NULL THEN 'improved'
            WHEN a.score IS NOT NULL AND b.score IS NULL THEN 'regressed'
            WHEN _moved(a.score, b.score, threshold_pct)
                THEN CASE WHEN b.score > a.score THEN 'improved' ELSE 'regressed' END
            WHEN a.solution <> b.solution THEN 'changed'
        END AS change
    FROM (FROM keyed WHERE collection = old_collection) AS a
    FULL JOIN (FROM keyed WHERE collection = new_collection) AS b USING (pair, item, variant)
)
SELECT
    path,  -- The file, relative to its collection.
    line,  -- The line of the winner in the new file; in the old file for what was removed.
    'problem' AS subject,  -- `problem` or `file`.
    item,  -- The problem that differs, or the format of the file.
    change,  -- `added`, `removed`, `improved`, `regressed`, `changed` (only the winner) or `incomparable`.
    old_score AS old_value,  -- The winner's score in the old file; NULL without a usable result.
    new_score AS new_value,  -- The winner's score in the new file; NULL without a usable result.
    shared_unit AS unit,  -- The unit of the scores; NULL if it is not the same for both.
    -- The change of the score, in percent.
    CASE WHEN obstacle IS NULL THEN _change_pct(old_score, new_score) END AS change_pct,
    -- Why two things are not compared, or the change of winner.
    CASE
        WHEN obstacle IS NOT NULL THEN obstacle
        WHEN change = 'regressed' AND new_score IS NULL THEN 'no usable result any more'
        WHEN old_solution <> new_solution THEN old_solution || ' -> ' || new_solution
    END AS detail,
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k  -- The summed dimension.
FROM judged
WHERE change IS NOT NULL
UNION ALL BY NAME
FROM unpaired;
