-- The first two paths of a list, and how many more it has.
CREATE MACRO _few_paths(paths) AS
array_to_string(paths[:2], ', ') || _only_if(len(paths) > 2, ' and ' || (len(paths) - 2) || ' more');
