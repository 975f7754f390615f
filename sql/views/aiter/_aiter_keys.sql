-- The row that counts for each key of one collection, as two collections are compared.
CREATE MACRO _aiter_keys(wanted) AS TABLE
SELECT
    file_id, path, line, folder, family, match_key, time_us, kernel_name, libtype, cu_num, headings, cells,
    _aiter_settings(headings, cells, key_columns) AS settings
FROM _aiter_rows
WHERE collection = wanted
QUALIFY row_number() OVER (PARTITION BY folder, family, match_key ORDER BY time_us NULLS LAST, file_no, line) = 1;
