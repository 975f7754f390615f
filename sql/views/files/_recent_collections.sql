-- The three collections with a kind of file in which such a file was read last. `publish` and `report` compare with them.
CREATE MACRO _recent_collections(file_kind) AS TABLE
SELECT collection
FROM raw_files
WHERE kind = file_kind
GROUP BY collection
ORDER BY max(synced_at) DESC, collection DESC
LIMIT 3;
