-- The errors of a row as written. MoE tables have one for each stage.
CREATE MACRO _aiter_error_cells(headings, cells) AS
[_aiter_cell(headings, cells, 'errRatio'), _aiter_cell(headings, cells, 'err1'), _aiter_cell(headings, cells, 'err2')];
