-- Whether a row's time was only filled in: it is exactly 1 us, and `tflops` is 0. Many measured rows have a `tflops` of 0 too.
CREATE MACRO _aiter_is_placeholder(headings, cells) AS
coalesce(
    TRY_CAST(_aiter_cell(headings, cells, 'us') AS DOUBLE) = 1 AND TRY_CAST(_aiter_cell(headings, cells, 'tflops') AS DOUBLE) = 0,
    false
);
