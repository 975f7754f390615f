-- The ranks of a `_shape_text` as a pattern: `8,64;;32;` gives `d,d;;d`.
CREATE MACRO _slot_ranks(shapes) AS regexp_replace(_without_empty_tail(shapes), '[^,;]+', 'd', 'g');
