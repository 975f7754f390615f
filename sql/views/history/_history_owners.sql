-- The innermost synced collection whose folder holds each file of a repository.
-- DuckDB only: its `first` has an order.
CREATE VIEW _history_owners AS
SELECT c.repository, c.path, first(f.collection ORDER BY length(f.folder) DESC, f.collection) AS collection
FROM raw_history_changes AS c
JOIN raw_collections AS f ON starts_with(c.repository || '/' || c.path, f.folder || '/')
GROUP BY c.repository, c.path;
