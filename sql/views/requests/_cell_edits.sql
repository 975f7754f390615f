-- Each distinct cell request that names a loaded file. The name of a typed table's column is replaced by its heading.
-- A number gets the decimal mark of its column: beside 2,5 the value 7.5 becomes 7,5. But 7.125 could also mean 7125
-- there, so it stays as it is, and `is_unclear` makes it a fault.
-- DuckDB only: it uses DuckDB's regular expressions.
CREATE VIEW _cell_edits AS
WITH located AS (
    SELECT
        f.file_id, r.collection, r.path, f.kind, r.row_no,
        coalesce(by_heading.heading, by_name.heading, r.column_name) AS column_name, coalesce(r.value, '') AS value
    FROM cell_requests AS r
    JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
    LEFT JOIN raw_csv_columns AS by_heading ON by_heading.file_id = f.file_id AND by_heading.heading = r.column_name
    LEFT JOIN raw_csv_columns AS by_name ON by_name.file_id = f.file_id AND by_name.column_name = lower(r.column_name)
    WHERE f.status = 'loaded'
),
compared AS (
    SELECT
        r.file_id, r.collection, r.path, r.kind, r.row_no, r.column_name, r.value, c.decimal_mark, c.reading,
        regexp_full_match(trim(r.value), '[-+]?\d+[.,]\d+([eE][-+]?\d+)?') AND NOT contains(r.value, c.decimal_mark)
            AS has_other_mark,
        has_other_mark AND regexp_full_match(trim(r.value), '[-+]?[1-9]\d{0,2}[.,]\d{3}') AS is_unclear
    FROM located AS r
    LEFT JOIN raw_csv_columns AS c ON c.file_id = r.file_id AND c.heading = r.column_name
)
SELECT DISTINCT
    file_id, collection, path, kind, row_no, column_name, decimal_mark, is_unclear,
    CASE
        WHEN has_other_mark AND NOT is_unclear AND reading IS DISTINCT FROM 'text'
            THEN regexp_replace(value, '[.,]', decimal_mark)
        ELSE value
    END AS value
FROM compared;
