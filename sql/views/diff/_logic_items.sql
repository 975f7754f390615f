-- How many things a diff can compare in each logic file: its entries, or its solutions if no table chooses among them.
CREATE MACRO _logic_items(wanted_collection) AS TABLE
SELECT l.path, CASE WHEN l.selects_by_size THEN coalesce(r.entry_count, 0) ELSE r.solution_count END AS items
FROM _logic_libraries AS l
JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
WHERE l.collection = wanted_collection;
