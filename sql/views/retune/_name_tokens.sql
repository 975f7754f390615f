-- The words of a kernel's name from its macro tile on, without the zeros that old releases pad numbers with.
-- `Cijk_Ailk_Bljk_SB_MT064x32x8_SE_K1_TT4_2` gives MT64x32x8, SE and TT4_2. `K1` only marks a kernel.
CREATE MACRO _name_tokens(kernel) AS
list_filter(
    string_split(
        regexp_replace(
            regexp_replace(regexp_extract(kernel, '_(MT\d+x\d+x\d+(?:_.*)?)$', 1), '([A-Zx_])0+(\d)', '\1\2', 'g'),
            '_(\d?[A-Z])', ' \1', 'g'
        ),
        ' '
    ),
    lambda word: word NOT IN ('', 'K1')
);
