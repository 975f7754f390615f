-- All that a trace can tell of a case: the signature, and for a MatMul also its further inputs and its output type.
CREATE MACRO _work_key(operator, signature, case_key, case_columns) AS
_match_signature(
    operator, CASE WHEN starts_with(signature, 'matmul|') THEN left(case_key, -length(case_columns)) ELSE signature END
);
