-- A shape cell in one form: `"(8, 64); N/A;4 2"` gives `8,64;;4,2`. As in msmodeling, `n/a` and `08` stay.
CREATE MACRO _shape_text(cell) AS
CASE
    -- Nearly every cell has this form already, and need not be split.
    WHEN regexp_full_match(cell, '"?(?:\d+(?:,\d+)*)?(?:;(?:\d+(?:,\d+)*)?)*"?') THEN replace(cell, '"', '')
    ELSE list_aggregate(list_transform(string_split(_slot_text(cell), ';'), lambda slot: CASE
        WHEN slot IN ('N/A', 'NA', 'NULL', 'None', 'none') THEN ''
        ELSE trim(regexp_replace(regexp_replace(slot, '^\((.*)\)$', '\1'), '[,\s]+', ',', 'g'), ',')
    END), 'string_agg', ';')
END;
