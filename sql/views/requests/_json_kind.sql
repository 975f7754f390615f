-- What sort of value a JSON text is, in words; NULL for null. Logic files write switches as numbers and as booleans.
CREATE MACRO _json_kind(json_text) AS
CASE json_type(json_text)
    WHEN 'VARCHAR' THEN 'text'
    WHEN 'ARRAY' THEN 'a list'
    WHEN 'OBJECT' THEN 'a mapping'
    WHEN 'NULL' THEN NULL
    ELSE CASE
        WHEN NOT isfinite(TRY_CAST(CAST(json_text AS VARCHAR) AS DOUBLE)) THEN 'NaN or infinity'
        WHEN json_text IS NOT NULL THEN 'a number or boolean'
    END
END;
