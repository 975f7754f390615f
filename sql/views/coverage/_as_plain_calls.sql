-- Coverage must not count a library that only a special call reaches. So a call that does not state such a feature does
-- not have it. A bias, an activation or scales that it does not state still fit any library.
CREATE MACRO _as_plain_calls(calls) AS TABLE
SELECT * REPLACE (
    coalesce(amax, false) AS amax,
    coalesce(sparse, 0) AS sparse,
    coalesce(grouped, false) AS grouped,
    coalesce(strided_batched, true) AS strided_batched,
    coalesce(gradient, false) AS gradient,
    coalesce(aux, false) AS aux,
    coalesce(fp16_alt_impl, false) AS fp16_alt_impl,
    coalesce(cu_efficiency, false) AS cu_efficiency,
    coalesce(stochastic_rounding, false) AS stochastic_rounding,
    coalesce(swizzle_a, false) AS swizzle_a,
    coalesce(swizzle_b, false) AS swizzle_b
)
FROM query_table(calls);
