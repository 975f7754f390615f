-- A number with a decimal point and no thousands separators, as `with_point` in loaders/core/numbers.py gives it.
-- `1,250` and `1.250` are 1250 only if the mark is the column's `thousands_mark`, which the loader decides.
CREATE MACRO _with_point(cell, thousands_mark) AS
CASE
    WHEN thousands_mark IS DISTINCT FROM '.' AND TRY_CAST(cell AS DOUBLE) IS NOT NULL THEN cell
    WHEN regexp_full_match(trim(cell), '\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*')
        THEN replace(replace(trim(cell), coalesce(thousands_mark, ''), ''), ',', '.')
    WHEN regexp_full_match(trim(cell), '\s*[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?\s*') THEN replace(trim(cell), ',', '')
    WHEN regexp_full_match(trim(cell), '\s*[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?\s*') THEN translate(trim(cell), ',.', '.')
    WHEN regexp_full_match(trim(cell), '\s*[-+]?[1-9]\d{0,2}([''’ \xa0\x{202f}]\d{3})+([.,]\d+)?\s*')
        THEN replace(regexp_replace(trim(cell), '[^-0-9.,]', '', 'g'), ',', '.')
    ELSE replace(trim(cell), ',', '.')
END;
