-- Read sizes, transposes and types out of Tensile's names, for the problems of the files.
--   Cijk_Alik_Bljk_HBH             short form: one type, then flags B (uses beta) and H (accumulates wider)
--   Cijk_Alik_Bljk_BBS_BH_Bias     long form: input, output and compute type, flags, features
--   Cijk_Alik_Bljk_F8H_HHS_BH      the types in which A and B are stored come first
--   Cijk_Alik_Bljk_S_MX_B          f32, multiplied as xf32
CREATE TEMP TABLE staged_types AS
WITH named AS (
    SELECT DISTINCT problem_type, regexp_extract(problem_type, '^(?:[^_]+_){3}(.*)', 1) AS types
    FROM raw_bench_problems
    WHERE file_id IN (SELECT unnest($each_file_id)) AND problem_type IS NOT NULL
),
matched AS (
    SELECT
        problem_type,
        MAP($letters, $dtypes) AS dtypes,
        regexp_extract(
            types,
            replace(
                '^(?:@@?_)?@@?@([SDCZI])(_.*|$)', '@', '(4xi8|I8|[FB]8N?|[FB]6|F4|[SDCZHBIX])'
            ),
            ['stored_a', 'stored_b', 'a', 'b', 'dest', 'compute', 'rest']
        ) AS long,
        regexp_extract(types, '^(4xi8|I8|[FB]8N?|[SDCZHBIX])(.*)', ['a', 'rest']) AS short
    FROM named
),
split AS (
    SELECT
        problem_type,
        dtypes[coalesce(nullif(long.stored_a, ''), nullif(long.a, ''), short.a)] AS a,
        dtypes[CASE WHEN long.stored_a <> '' THEN long.stored_b ELSE long.b END] AS b,
        dtypes[long.dest] AS dest,
        dtypes[long.compute] AS compute,
        CASE WHEN long.a <> '' THEN long.rest ELSE short.rest END AS rest
    FROM matched
),
paired AS (
    -- In F8B8N, the N applies to both types.
    SELECT * REPLACE (CASE WHEN a IN ('fp8', 'bf8') AND b LIKE '%fnuz' THEN a || '_fnuz' ELSE a END AS a) FROM split
)
SELECT
    problem_type,
    CASE WHEN a <> b THEN a || '/' || b ELSE a END AS dtype,
    coalesce(dest, d.dest_dtype, a) AS dest_dtype,
    CASE
        WHEN a = 'f32' AND regexp_matches(rest, '^_MX(_|$)') THEN 'xf32'
        WHEN compute IS NOT NULL THEN compute
        WHEN a LIKE 'i8%' OR regexp_matches(rest, '^B?H') THEN coalesce(d.wide_dtype, 'f32')
        ELSE a
    END AS compute_dtype,
    nullif(trim(regexp_replace(rest, '^_?(?:BH|B|H)($|[^a-z])', '\1'), '_'), '') AS type_features
FROM paired
LEFT JOIN _default_dtypes AS d ON d.dtype = a;

UPDATE raw_bench_problems AS p
SET dtype = t.dtype, dest_dtype = t.dest_dtype, compute_dtype = t.compute_dtype, type_features = t.type_features
FROM staged_types AS t
WHERE p.file_id IN (SELECT unnest($each_file_id)) AND p.problem_type = t.problem_type;

DROP TABLE staged_types;

UPDATE raw_bench_problems AS p
SET
    trans_a = CASE WHEN g.indices.a IN ('ilk', 'ik', 'ilkC', 'ikC') THEN 'N' WHEN g.indices.a LIKE '%C' THEN 'C'
        WHEN g.indices.a <> '' THEN 'T' END,
    trans_b = CASE WHEN g.indices.b IN ('ljk', 'kj', 'ljkC', 'kjC') THEN 'N' WHEN g.indices.b LIKE '%C' THEN 'C'
        WHEN g.indices.b <> '' THEN 'T' END,
    m = CASE WHEN g.is_gemm THEN g.size.m::BIGINT END,
    n = CASE WHEN g.is_gemm THEN g.size.n::BIGINT END,
    batch = CASE WHEN g.is_gemm THEN coalesce(nullif(g.size.batch, ''), '1')::BIGINT END,
    k = CASE WHEN g.is_gemm THEN g.size.k::BIGINT END
FROM (
    SELECT
        file_id,
        problem_id,
        coalesce(nullif(operation, ''), problem_type) AS contraction,
        regexp_extract(contraction, '_A((?:ilk|lik|ik|ki)C?)_B((?:ljk|jlk|kj|jk)C?)_', ['a', 'b']) AS indices,
        regexp_extract(sizes, '^\((\d{1,18}),(\d{1,18}),(?:(\d{1,18}),)?(\d{1,18})\)$', ['m', 'n', 'batch', 'k'])
            AS size,
        (size).m <> '' AND (contraction IS NULL OR (indices).a <> '') AS is_gemm
    FROM raw_bench_problems
    WHERE file_id IN (SELECT unnest($each_file_id))
) AS g
WHERE p.file_id = g.file_id AND p.problem_id = g.problem_id;
