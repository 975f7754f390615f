-- The parameter of a token with a number: GSU for GSU8. Empty for a token such as SE or MT64x32x8.
CREATE MACRO _token_capitals(token) AS
regexp_extract(token, '^(\d?[A-Z]+)n?\d[\dnp_]*$', 1);
