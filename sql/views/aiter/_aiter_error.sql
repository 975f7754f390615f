-- The largest error of a row as a fraction. Those of MoE tables are mostly in percent.
CREATE MACRO _aiter_error(headings, cells) AS
list_max(list_transform(
    _aiter_error_cells(headings, cells),
    lambda cell: round(TRY_CAST(rtrim(cell, '%') AS DOUBLE) / CASE WHEN ends_with(cell, '%') THEN 100 ELSE 1 END, 12)
));
