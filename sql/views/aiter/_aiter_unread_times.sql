-- The rows whose time may be a mistyped number.
CREATE VIEW _aiter_unread_times AS
SELECT collection, path, line FROM _aiter_rows WHERE _aiter_unread(_aiter_cell(headings, cells, 'us')) IS NOT NULL;
