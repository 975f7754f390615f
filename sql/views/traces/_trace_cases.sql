-- The cases of each collection's pooled traces, with the shapes of the first launch and the times of all.
CREATE VIEW _trace_cases AS
WITH times AS (
    SELECT
        collection, case_no, count(*) AS launches, round(sum(measured_us), 6) AS total_us,
        round(avg(measured_us), 6) AS mean_us, round(median(measured_us), 6) AS median_us,
        round(stddev_pop(measured_us), 6) AS std_us, min(measured_us) AS min_us
    FROM _trace_case_launches
    GROUP BY collection, case_no
)
SELECT
    c.collection, c.case_no, c.path, c.line, c.layout, c.category, c.operator, c.op_state, c.core, c.input_cell,
    c.input_shapes, c.input_dtypes, c.input_formats, c.output_cell, c.output_shapes, c.output_dtypes, c.output_formats,
    c.signature, c.work_key, t.launches, t.total_us, t.mean_us, t.median_us, t.std_us, t.min_us
FROM _trace_form_cases AS c
JOIN times AS t ON t.collection = c.collection AND t.case_no = c.case_no
WHERE c.is_first;
