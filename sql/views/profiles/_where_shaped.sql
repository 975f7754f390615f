-- Types or formats, emptied where the shape is empty or missing: `A;B;C` under `8;;4` gives `A;;C`.
-- The first `full_slots` are known to have a shape, so most texts need not be split.
CREATE MACRO _where_shaped(slots, shapes, full_slots) AS
CASE
    WHEN _slot_count(slots) <= full_slots THEN _without_empty_tail(slots)
    ELSE rtrim(list_aggregate(list_transform(
        string_split(slots, ';'), lambda slot, n: CASE WHEN split_part(shapes, ';', n) = '' THEN '' ELSE slot END
    ), 'string_agg', ';'), ';')
END;
