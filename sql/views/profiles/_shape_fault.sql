-- The message for the first slot of a `_shape_text` that cannot be read, else NULL.
CREATE MACRO _shape_fault(shapes) AS
CASE
    WHEN NOT regexp_full_match(shapes, '\d{0,18}(?:[,;]\d{0,18})*') THEN
        'the shape '
        || to_json(left(
            list_filter(string_split(shapes, ';'), lambda slot: NOT (_is_dims(slot) OR _is_absent(slot)))[1], 40
        ))
        || ' has a dimension that is not a whole number'
END;
