-- What a data type code means. From 9 up, that depends on which generation of Tensile wrote the file.
-- The loader of tuning configs reads these rows too.
CREATE VIEW _logic_type_codes AS
WITH names AS (
    SELECT code, classic, tensilelite_4, tensilelite_5
    FROM (VALUES
        ('0', 'f32', 'f32', 'f32'),
        ('1', 'f64', 'f64', 'f64'),
        ('2', 'f32c', 'f32c', 'f32c'),
        ('3', 'f64c', 'f64c', 'f64c'),
        ('4', 'f16', 'f16', 'f16'),
        ('5', 'i8x4', 'i8x4', 'i8x4'),
        ('6', 'i32', 'i32', 'i32'),
        ('7', 'bf16', 'bf16', 'bf16'),
        ('8', 'i8', 'i8', 'i8'),
        ('9', 'xf32', 'i64', 'i64'),
        ('10', 'fp8', 'xf32', 'xf32'),
        ('11', 'bf8', 'fp8', 'fp8_fnuz'),
        ('12', 'fp8/bf8', 'bf8', 'bf8_fnuz'),
        ('13', 'bf8/fp8', 'fp8/bf8', 'fp8_fnuz/bf8_fnuz'),
        ('14', NULL, 'bf8/fp8', 'bf8_fnuz/fp8_fnuz'),
        ('15', NULL, NULL, 'fp8'),
        ('16', NULL, NULL, 'bf8'),
        ('17', NULL, NULL, 'fp8/bf8'),
        ('18', NULL, NULL, 'bf8/fp8'),
        ('19', NULL, NULL, 'fp6'),
        ('20', NULL, NULL, 'bf6'),
        ('21', NULL, NULL, 'fp4'),
        ('22', NULL, NULL, 'e8'),
        ('23', NULL, NULL, 'e5m3')
    ) AS codes (code, classic, tensilelite_4, tensilelite_5)
)
SELECT 'classic' AS generation, code, classic AS dtype FROM names
UNION ALL
-- A code that only the later generation has can mean nothing else.
SELECT 'tensilelite_4' AS generation, code, coalesce(tensilelite_4, tensilelite_5) AS dtype FROM names
UNION ALL
SELECT 'tensilelite_5' AS generation, code, tensilelite_5 AS dtype FROM names;
