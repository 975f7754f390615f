-- The operators whose signature has a rule of its own. `_keyed` applies the rules.
CREATE VIEW _operator_rules AS
SELECT operator, key_rule
FROM (VALUES
    ('MatMulV2', 'matmul'),
    ('MatMulV3', 'matmul'),
    ('MatMulCommon', 'matmul'),
    ('Index', 'index'),
    ('Slice', 'first'),
    ('SliceAiCore', 'first'),
    ('Transpose', 'first'),
    ('TransposeAiCore', 'first'),
    ('DispatchFFNCombine', 'experts')
) AS rules (operator, key_rule);
