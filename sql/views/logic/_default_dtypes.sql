-- For each input type: the result type where a file does not state one, and the type of a high-precision accumulator.
-- Floats of 8 bits or fewer are not listed: Tensile's files always state their types.
-- The loaders and exporters read these rows too.
CREATE VIEW _default_dtypes AS
SELECT dtype, dest_dtype, wide_dtype
FROM (VALUES
    ('f16', 'f16', 'f32'),
    ('bf16', 'bf16', 'f32'),
    ('f32', 'f32', 'f32'),
    ('xf32', 'f32', 'xf32'),
    ('f64', 'f64', 'f64'),
    ('f32c', 'f32c', 'f32c'),
    ('f64c', 'f64c', 'f64c'),
    ('i8', 'i32', 'i32'),
    ('i8x4', 'i32', 'i32'),
    ('i32', 'i32', 'i32')
) AS defaults (dtype, dest_dtype, wide_dtype);
