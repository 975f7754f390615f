-- The name of a scale mode that hipblaslt-bench prints.
-- Portable.
CREATE MACRO _scale_name(printed) AS
CASE
    WHEN lower(printed) IN ('1', 's', 'scalar') THEN 'scalar'
    WHEN lower(printed) IN ('2', 'v', 'vector') THEN 'vector'
    WHEN lower(printed) IN ('3', 'b', 'block') THEN 'block'
    ELSE 'block_' || lower(printed)
END;
