-- The mean of each hardware counter in each group of launches.
CREATE MACRO _trace_counter_means(whole_collection) AS TABLE
SELECT
    g.collection, min(g.path) AS path, g.group_no, g.operator, c.heading AS counter,
    round(avg(_cell_number(r.cells[c.column_no], c.thousands_mark)), 6) AS mean
FROM _trace_groups(whole_collection) AS g
JOIN raw_sheet_rows AS r ON r.file_id = g.file_id AND r.row_no = g.row_no
JOIN _trace_counter_columns AS c ON c.file_id = g.file_id
GROUP BY g.pool_id, g.collection, g.group_no, g.operator, c.heading;
