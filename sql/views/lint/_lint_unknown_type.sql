-- The library type is none that we know. It is a defect if it is a typing error or not one word, and else may be a new type.
-- DuckDB only: it measures the distance of two words.
CREATE VIEW _lint_unknown_type AS
WITH nearest AS (
    SELECT
        file_id, library_type, library_type_line,
        regexp_matches(library_type, '\s') AS is_several_words,  -- YAML joins indented lines below it to the type.
        min(known_type) FILTER (damerau_levenshtein(lower(library_type), lower(known_type)) <= 1) AS meant
    FROM raw_logic_libraries CROSS JOIN _library_types
    WHERE library_type NOT IN (SELECT known_type FROM _library_types)
    GROUP BY file_id, library_type, library_type_line
)
SELECT CASE WHEN meant IS NOT NULL OR is_several_words THEN 'defect' ELSE 'warning' END AS severity, false AS has_fix, file_id,
    library_type_line AS line, NULL AS entry_no, NULL AS solution_position,
    concat(
        'the library type ', library_type, ' is not known',
        CASE
            WHEN is_several_words THEN '; write one word, and move any lines that were added below it'
            ELSE coalesce('; write ' || meant, ', so its choice is not predicted')
        END
    ) AS message
FROM nearest;
