-- The numbers of a row of `_logic_entries`, as a file writes them.
CREATE MACRO _logic_size_text(m, n, batch, k, more_numbers, leading_dims) AS
'[' || concat_ws(', ', m, n, batch, k, nullif(replace(more_numbers, ',', ', '), ''), nullif(leading_dims, '')) || ']';
