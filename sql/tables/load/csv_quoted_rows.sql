-- Each staged line is one row of a CSV, after its line number. No cell is NULL, since none holds chr(0).
INSERT INTO raw_csv_rows (file_id, row_no, lines_above, joined_cells)
SELECT $file_id, line - $lines_above, $lines_above, concat_ws(chr(31), *COLUMNS('^cell'))
FROM read_csv(
    $paths, columns = $columns, delim = $delimiter, quote = '"', escape = '"', new_line = '\n', header = false,
    nullstr = chr(0), auto_detect = false, compression = 'none', hive_partitioning = false,
    max_line_size = 17000000, buffer_size = 17000000
);
