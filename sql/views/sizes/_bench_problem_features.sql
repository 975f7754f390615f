-- The GEMM problems of each results file, with the features of the call that was timed. NULL is not stated.
-- The text of `features` has the tool's own words: `bias-type=f32 scaleA=1` from a bench tool or a client log, and
-- `Bias` or `Scaled rw_0_bias_None` from TunableOp. The words of a Tensile problem type, such as `Bias_HAS`, mostly say
-- what the library offers; only `GG`, `Grad` and `Aux` bind the call.
CREATE VIEW _bench_problem_features AS
WITH problems AS (
    SELECT
        collection, path, kind, problem_no, line, m, n, batch, k, ldd, ldc, lda, ldb,
        trans_a, trans_b, dtype, dest_dtype, compute_dtype, concat(' ', features, ' ') AS words,
        -- These two kinds name every feature that is on.
        CASE WHEN kind IN ('bench_output', 'tunableop') THEN false END AS if_absent
    FROM _bench_problems
    WHERE m IS NOT NULL
),
named AS (
    SELECT
        collection, path, kind, problem_no, line, m, n, batch, k, ldd, ldc, lda, ldb,
        trans_a, trans_b, dtype, dest_dtype, compute_dtype, words, if_absent,
        kind = 'tunableop' AND words LIKE ' Bias %' AS fused_bias,
        nullif(lower(regexp_extract(words, '(?:bias-type=|_bias_)([^ ]+)', 1)), '') AS bias_name,
        CASE
            WHEN kind <> 'tunableop' OR words NOT LIKE ' Scaled %' THEN NULL
            WHEN words LIKE '% rw_1%' THEN 'vector'
            WHEN dtype LIKE '%fp4%' THEN 'block'
            ELSE 'scalar'
        END AS torch_scale,
        nullif(regexp_extract(words, ' scaleA=([^ ]+)', 1), '') AS a_mode,
        nullif(regexp_extract(words, ' scaleB=([^ ]+)', 1), '') AS b_mode,
        CASE WHEN NOT if_absent THEN 'none' END AS name_if_absent
    FROM problems
)
SELECT
    collection, path, problem_no, line, m, n, batch, k, ldd, ldc, lda, ldb, trans_a, trans_b, dtype, dest_dtype,
    CASE WHEN words LIKE '% compute-type=%f32_%f16_r %' THEN 'f32' ELSE compute_dtype END AS compute_dtype,
    CASE WHEN fused_bias OR bias_name <> 'none' THEN true ELSE if_absent END AS bias,
    CASE
        WHEN bias_name IN ('none', 'unknown') THEN NULL
        WHEN bias_name = 'float' THEN 'f32'
        WHEN bias_name = 'double' THEN 'f64'
        WHEN bias_name = 'half' THEN 'f16'
        WHEN bias_name = 'bfloat16' THEN 'bf16'
        WHEN bias_name = 'int32' THEN 'i32'
        ELSE bias_name
    END AS bias_dtype,
    coalesce(
        nullif(lower(regexp_extract(words, ' activation-type=([^ ]+)', 1)), ''),
        CASE WHEN NOT fused_bias THEN name_if_absent END
    ) AS activation,
    coalesce(torch_scale, _scale_name(a_mode), name_if_absent) AS scale_a,
    coalesce(torch_scale, _scale_name(b_mode), name_if_absent) AS scale_b,
    CASE WHEN words LIKE '% scaleC=%' THEN true ELSE if_absent END AS scale_c,
    CASE WHEN words LIKE '% scaleD=%' THEN true ELSE if_absent END AS scale_d,
    CASE WHEN words LIKE '% amaxD=%' THEN true ELSE if_absent END AS amax,
    CASE WHEN regexp_extract(words, '( grouped-gemm=|[ _]GG[ _])', 1) <> '' THEN true ELSE if_absent END AS grouped,
    CASE WHEN regexp_extract(words, '([ _]Grad)', 1) <> '' THEN true ELSE if_absent END AS gradient,
    CASE WHEN regexp_extract(words, '([ _](?:Aux|Grad))', 1) <> '' THEN true ELSE if_absent END AS aux,
    nullif(regexp_extract(words, ' compute-type=(?:c_)?f32_(b?f16)_r ', 1), '') AS compute_input_dtype,
    CASE WHEN words LIKE '% swizzle-a=%' THEN true ELSE if_absent END AS swizzle_a,
    CASE WHEN words LIKE '% swizzle-b=%' THEN true ELSE if_absent END AS swizzle_b
FROM named;
