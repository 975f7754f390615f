-- Whether a row lacks more cells than its tag.
CREATE MACRO _aiter_is_cut_off(headings, cell_count) AS
cell_count < len(headings) - CAST(headings[-1] = '_tag' AS INTEGER);
