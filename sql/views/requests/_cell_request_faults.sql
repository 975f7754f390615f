-- The cell requests that cannot be applied to their file.
-- Rows and headings are checked here for the files whose cells are stored. For the others, the export checks them.
-- DuckDB only: it uses DuckDB's regular expressions.
CREATE VIEW _cell_request_faults AS
WITH stored_rows AS (
    SELECT file_id, row_no FROM raw_csv_rows SEMI JOIN _cell_edits USING (file_id)
    UNION
    SELECT file_id, row_no FROM raw_sheet_rows SEMI JOIN _cell_edits USING (file_id)
),
stored_headings AS (
    SELECT file_id, heading FROM raw_csv_columns
    UNION
    SELECT file_id, heading FROM raw_sheet_columns
),
checked AS (
    SELECT
        r.collection, r.path, r.row_no, r.column_name,
        CASE
            WHEN count(*) OVER (PARTITION BY r.file_id, r.row_no, r.column_name) > 1
                THEN 'another request gives this cell a different value; keep one'
            WHEN r.kind = 'parquet' THEN 'a Parquet file cannot be edited; remove the request'
            WHEN r.row_no > 0 AND r.kind <> 'csv' AND r.file_id NOT IN (SELECT file_id FROM stored_headings) THEN NULL
            WHEN s.row_no IS NULL THEN concat('there is no row ', r.row_no, '; data rows count from 1')
            WHEN h.heading IS NULL THEN 'there is no such column; write the heading as the file has it, or its name in the table'
            WHEN r.is_unclear THEN concat(
                r.value, ' is unclear beside numbers with a decimal ', CASE r.decimal_mark WHEN ',' THEN 'comma' ELSE 'point' END,
                '; write ', regexp_replace(r.value, '[.,]', r.decimal_mark), ' or ', regexp_replace(r.value, '[.,]', '')
            )
        END AS message
    FROM _cell_edits AS r
    LEFT JOIN stored_rows AS s ON s.file_id = r.file_id AND s.row_no = r.row_no
    LEFT JOIN stored_headings AS h ON h.file_id = r.file_id AND h.heading = r.column_name
)
SELECT
    'cell_requests' AS request_table, collection, path, CAST(NULL AS BIGINT) AS request_no,
    _cell_words(row_no, column_name) AS request, 'error' AS severity, message
FROM checked
WHERE message IS NOT NULL;
