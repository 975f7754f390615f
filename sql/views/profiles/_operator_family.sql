-- Operators of one family answer for each other. Only the MatMul family has more than one.
CREATE MACRO _operator_family(operator) AS
CASE WHEN operator IN ('MatMulV2', 'MatMulV3', 'MatMulCommon') THEN 'MatMulV2' ELSE operator END;
