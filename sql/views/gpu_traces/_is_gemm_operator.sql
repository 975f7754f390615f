-- Whether the name of a PyTorch operator shows that it is a GEMM, as `aiter::gemm_a16w16` and `aten::_int_mm` do.
-- Gemma is a model. Inductor names its pointwise and reduction kernels after the GEMM that they follow.
CREATE MACRO _is_gemm_operator(op) AS
(
    regexp_matches(lower(op), 'gemm([^a]|$)|matmul|[:_]b?(add)?b?mm(_|$)|[:_]linear$|::(wvsplitk|llmm)')
    AND NOT regexp_matches(op, '^triton_(poi|red|per)_')
);
