-- The mean of each hardware counter in each group of launches.
CREATE MACRO _trace_counter_means(whole_collection) AS TABLE
-- A step of its own, so that each cell is taken from its row only once.
WITH counter_cells AS (
    SELECT
        g.pool_id, g.collection, g.path, g.group_no, g.operator, c.heading, c.thousands_mark,
        r.cells[c.column_no] AS cell
    FROM _trace_groups(whole_collection) AS g
    JOIN raw_sheet_rows AS r ON r.file_id = g.file_id AND r.row_no = g.row_no
    JOIN _trace_counter_columns AS c ON c.file_id = g.file_id
)
SELECT
    collection, min(path) AS path, group_no, operator, heading AS counter,
    round(avg(_cell_number(cell, thousands_mark)), 6) AS mean
FROM counter_cells
GROUP BY pool_id, collection, group_no, operator, heading;
