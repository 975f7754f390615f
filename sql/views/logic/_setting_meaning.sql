-- One text for the JSON values that releases of Tensile write for the same setting: `0` for off, and `1` for true.
CREATE MACRO _setting_meaning(json_text) AS
CASE WHEN json_text IN ('false', '""', '[]', '"none"') THEN '0' WHEN json_text = 'true' THEN '1' ELSE json_text END;
