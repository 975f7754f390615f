-- A figure of a client log as a number. Clients print `-nan`, which Spark's cast does not know.
-- Portable.
CREATE MACRO _client_number(figure) AS TRY_CAST(replace(figure, '-nan', 'nan') AS DOUBLE);
