-- The warning for a duration that is not a number, not empty and not a word such as N/A; else NULL.
CREATE MACRO _number_fault(cell, thousands_mark) AS
CASE
    WHEN cell = '' OR TRY_CAST(_with_point(cell, thousands_mark) AS DOUBLE) IS NOT NULL THEN NULL
    WHEN NOT _is_absent(trim(cell)) THEN 'the duration ' || to_json(left(cell, 40))
        || ' is not a number and counts as not measured; write a number such as 12.5'
END;
