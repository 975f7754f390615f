-- The number after a prefix in a kernel's name, where `n` is a minus: GSU gives -1 in `..._GSUn1_...`.
CREATE MACRO _named_number(kernel, prefix) AS
TRY_CAST(replace(regexp_extract(kernel, '_' || prefix || '(n?\d+)(?:[_x]|$)', 1), 'n', '-') AS BIGINT);
