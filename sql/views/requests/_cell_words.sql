-- What a message calls a cell request.
-- Portable.
CREATE MACRO _cell_words(place, heading) AS heading || ' of row ' || CAST(place AS VARCHAR);
