-- The cells of some columns as a JSON object, without the empty ones. `case_headings` lists `column_no` and `heading`.
CREATE MACRO _case_json(cells, case_headings) AS
CASE
    WHEN case_headings IS NULL THEN '{}'
    ELSE concat('{', list_aggregate(list_transform(
        case_headings, lambda c: to_json(c.heading) || ':' || to_json(nullif(_trimmed(cells[c.column_no]), ''))
    ), 'string_agg', ','), '}')
END;
