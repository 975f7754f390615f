-- The row that a shape request copies: the first, unless it names another.
-- Portable.
CREATE MACRO _template_row(given) AS coalesce(given, 1);
