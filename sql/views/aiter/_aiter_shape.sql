-- The sizes of a row or a call that a look-up never pads, as text.
CREATE MACRO _aiter_shape(headings, cells) AS
concat_ws(
    ' ', nullif(_aiter_cell(headings, cells, 'B'), '1'), _aiter_cell(headings, cells, 'model_dim'),
    _aiter_cell(headings, cells, 'inter_dim'), _aiter_cell(headings, cells, 'expert'), _aiter_cell(headings, cells, 'topk'),
    CASE WHEN list_contains(headings, 'M') THEN _aiter_cell(headings, cells, 'N') || ' ' || _aiter_cell(headings, cells, 'K') END
);
