-- The row that counts for each key of one collection, as two collections are compared.
CREATE MACRO _aiter_keys(wanted) AS TABLE
SELECT
    file_id, path, line, folder, family, match_key, time_us, kernel_name, libtype, cu_num, headings, cells,
    -- What decides which code runs. An absent column counts as 0.
    list_sort(list_filter(
        list_transform(headings, lambda name, i: CASE
            WHEN NOT list_contains(key_columns, name) AND cells[i] NOT IN ('', '0', '0.0')
                AND name NOT IN ('us', 'us1', 'us2', 'tflops', 'bw', 'errRatio', 'err1', 'err2')
                THEN name || '=' || cells[i]
        END),
        lambda setting: setting IS NOT NULL
    )) AS settings
FROM _aiter_rows
WHERE collection = wanted
QUALIFY row_number() OVER (PARTITION BY folder, family, match_key ORDER BY time_us NULLS LAST, file_no, line) = 1;
