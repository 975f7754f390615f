-- The finite number in a cell, else NULL.
CREATE MACRO _cell_number(cell, thousands_mark) AS
CASE
    WHEN cell = '' THEN NULL
    -- Nearly all cells end here.
    WHEN thousands_mark IS NULL AND isfinite(TRY_CAST(cell AS DOUBLE)) THEN TRY_CAST(cell AS DOUBLE)
    WHEN cell = 'N/A' THEN NULL
    WHEN isfinite(TRY_CAST(_with_point(cell, thousands_mark) AS DOUBLE))
        THEN TRY_CAST(_with_point(cell, thousands_mark) AS DOUBLE)
END;
