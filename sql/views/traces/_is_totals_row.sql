-- Whether a row of a trace is no launch: it has no core and no shapes, and at most a label such as `Total`.
-- A launch of the operator Sum or Mean has both a name and a type, so it never fits.
CREATE MACRO _is_totals_row(name, type, core, input_shapes) AS
CASE
    WHEN trim(name) <> '' AND trim(type) <> '' AND trim(core) <> '' THEN false
    ELSE _is_totals_label(concat_ws(' ', name, type, core, input_shapes))
END;
