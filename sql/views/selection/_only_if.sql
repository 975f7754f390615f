-- A text, or the empty text if it is not wanted. With a constant `wanted`, DuckDB never builds the unwanted text.
CREATE MACRO _only_if(wanted, words) AS
CASE WHEN wanted THEN words ELSE '' END;
