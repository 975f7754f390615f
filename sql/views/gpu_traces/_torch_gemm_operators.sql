-- The PyTorch operators that compute X times W. `x_place` is the place of X among the inputs, from 1, and W follows it.
-- `bias_place` is the place of the bias, or 0. The loader reads these rows too.
CREATE VIEW _torch_gemm_operators AS
SELECT op, x_place, bias_place
FROM (VALUES
    ('aten::mm', 1, 0),
    ('aten::bmm', 1, 0),
    ('aten::addmm', 2, 1),
    ('aten::baddbmm', 2, 1),
    ('aten::_scaled_mm', 1, 5)
) AS operators (op, x_place, bias_place);
