-- Case columns as a sorted list of `heading=cell`, in which the form of a heading does not count. Two columns that only
-- say where a row came from are left out.
CREATE MACRO _case_facts(case_columns) AS
CASE WHEN case_columns = '{}' THEN CAST([] AS VARCHAR[]) ELSE list_sort(list_filter(
    list_transform(
        json_keys(case_columns),
        lambda heading, n: _column_key(heading) || '=' || json_extract_string(case_columns, '$.*')[n]
    ),
    lambda fact: split_part(fact, '=', 1) NOT IN ('runtimesourceprofile', 'runtimemetadatacompleteness')
)) END;
