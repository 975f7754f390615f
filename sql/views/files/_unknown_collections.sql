-- Raises an error if a name in the list is not a collection, and has no rows otherwise. A macro adds these rows to its
-- own, because a misspelt name would look like an empty collection.
CREATE MACRO _unknown_collections(names) AS TABLE
WITH known AS (
    SELECT coalesce(list(collection ORDER BY collection), []) AS choices
    FROM (SELECT collection FROM raw_collections UNION SELECT collection FROM raw_files)
)
SELECT
    CAST(error(concat(
        'there is no collection ', coalesce('''' || name || '''', 'NULL'), '; the warehouse has ',
        coalesce(nullif(array_to_string(choices, ', '), ''), 'none yet')
    )) AS VARCHAR) AS fault
FROM (SELECT CAST(unnest(names) AS VARCHAR) AS name), known
WHERE NOT coalesce(list_contains(choices, name), false);
