-- Each staged line is one row of a CSV, with chr(31) between its cells already.
INSERT INTO raw_csv_rows (file_id, row_no, lines_above, joined_cells)
SELECT $file_id, line - $lines_above, $lines_above, joined_cells
FROM (
    SELECT unnest(lines) AS joined_cells, unnest(range(first_line, first_line + len(lines))) AS line
    FROM (
        SELECT
            string_split(content, chr(10)) AS lines,
            ($first_lines::BIGINT[])[list_position($paths::VARCHAR[], filename)] AS first_line
        FROM _staged_texts($paths)
    )
)
WHERE joined_cells <> '';
