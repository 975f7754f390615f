-- The largest error of a row as a fraction. MoE tables have one for each stage, mostly in percent.
CREATE MACRO _aiter_error(headings, cells) AS
list_max(list_transform(
    [_aiter_cell(headings, cells, 'errRatio'), _aiter_cell(headings, cells, 'err1'), _aiter_cell(headings, cells, 'err2')],
    lambda cell: round(TRY_CAST(rtrim(cell, '%') AS DOUBLE) / CASE WHEN ends_with(cell, '%') THEN 100 ELSE 1 END, 12)
));
