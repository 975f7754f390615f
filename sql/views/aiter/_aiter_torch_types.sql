-- How AITER's tables write each type.
CREATE VIEW _aiter_torch_types AS
SELECT dtype, name
FROM (VALUES
    ('bf16', 'torch.bfloat16'), ('f16', 'torch.float16'), ('f32', 'torch.float32'), ('i8', 'torch.int8'),
    ('fp8', 'torch.float8_e4m3fn'), ('fp8_fnuz', 'torch.float8_e4m3fnuz'), ('fp4', 'torch.float4_e2m1fn_x2')
) AS t (dtype, name);
