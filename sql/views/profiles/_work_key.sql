-- All that a trace can tell of a case: the signature and the first output type, which the signature of a scalar lacks.
-- For a MatMul it is the whole case key without the case columns, so that a bias counts.
CREATE MACRO _work_key(operator, signature, case_key, case_columns) AS
CASE
    WHEN starts_with(signature, 'matmul|') THEN _match_signature(operator, left(case_key, -length(case_columns)))
    ELSE _match_signature(operator, signature) || '|'
        || split_part(split_part(left(case_key, -length(case_columns)), '|', -2), ';', 1)
END;
