-- What a message calls a parameter request.
-- Portable.
CREATE MACRO _parameter_words(place, parameter) AS
parameter || coalesce(' of solution ' || CAST(place AS VARCHAR), ' of all solutions');
