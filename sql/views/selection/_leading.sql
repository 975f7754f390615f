-- The leading dimension of a matrix. One that the call does not state is the smallest possible.
CREATE MACRO _leading(stated, is_transposed, row_count, column_count) AS
coalesce(stated, CASE WHEN is_transposed THEN column_count ELSE row_count END);
