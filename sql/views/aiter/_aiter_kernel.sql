-- A row's kernel. A MoE row has one for each stage.
CREATE MACRO _aiter_kernel(headings, cells) AS
nullif(concat_ws(
    ' + ', _aiter_cell(headings, cells, 'kernelName'), _aiter_cell(headings, cells, 'kernelName1'),
    _aiter_cell(headings, cells, 'kernelName2')
), '');
