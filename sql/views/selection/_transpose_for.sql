-- Conjugating a real matrix changes nothing, so there C is T.
-- Portable.
CREATE MACRO _transpose_for(type_name, letter) AS
CASE WHEN letter = 'C' AND type_name NOT IN ('f32c', 'f64c') THEN 'T' ELSE letter END;
