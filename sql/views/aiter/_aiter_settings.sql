-- The cells of a row that decide which code runs. An absent column counts as 0.
CREATE MACRO _aiter_settings(headings, cells, key_columns) AS
list_sort(list_filter(
    list_transform(headings, lambda name, i: CASE
        WHEN NOT list_contains(key_columns, name) AND cells[i] NOT IN ('', '0', '0.0')
            AND name NOT IN ('us', 'us1', 'us2', 'tflops', 'bw', 'errRatio', 'err1', 'err2')
            THEN name || '=' || cells[i]
    END),
    lambda setting: setting IS NOT NULL
));
