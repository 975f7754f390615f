-- The first two paths of a list, and how many more it has.
CREATE MACRO _few_paths(paths) AS
array_to_string(paths[:2], ', ') || CASE WHEN len(paths) > 2 THEN ' and ' || (len(paths) - 2) || ' more' END;
