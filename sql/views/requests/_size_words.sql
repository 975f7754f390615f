-- What a message calls a request for a size.
-- Portable.
CREATE MACRO _size_words(size_m, size_n, size_batch, size_k) AS
'size ' || concat_ws(
    ',', CAST(size_m AS VARCHAR), CAST(size_n AS VARCHAR), CAST(size_batch AS VARCHAR), CAST(size_k AS VARCHAR)
);
