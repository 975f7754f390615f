-- The numbers after a prefix in a kernel's name: WG gives `32x8x1` in `..._WG32_08_1_...`.
CREATE MACRO _named_numbers(kernel, prefix) AS
nullif(replace(regexp_extract(' ' || array_to_string(_name_tokens(kernel), ' '), ' ' || prefix || '(\d+(?:_\d+)+)', 1), '_', 'x'), '');
