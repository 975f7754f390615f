-- A cell that may be a mistyped number; else NULL. A word such as N/A says that there is no number.
CREATE MACRO _aiter_unread(cell) AS
CASE WHEN TRY_CAST(cell AS DOUBLE) IS NULL AND NOT _is_absent(cell) THEN cell END;
