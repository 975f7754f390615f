-- The cell under a heading; NULL if it is empty or there is no such heading.
CREATE MACRO _aiter_cell(headings, cells, heading) AS
nullif(cells[list_position(headings, heading)], '');
