-- A row's time; NULL if it is not a measurement. A time at the very end of a row that is cut off may have lost digits.
CREATE MACRO _aiter_time(headings, cells, cell_count) AS
CASE
    WHEN TRY_CAST(_aiter_cell(headings, cells, 'us') AS DOUBLE) BETWEEN 1e-300 AND 1e300
        AND NOT _aiter_is_placeholder(headings, cells)
        AND NOT (_aiter_is_cut_off(headings, cell_count) AND headings[cell_count] = 'us')
        THEN TRY_CAST(_aiter_cell(headings, cells, 'us') AS DOUBLE)
END;
