-- The figures of each group of launches. Its state, core and formats are the first that are not empty.
CREATE MACRO _trace_averages(whole_collection) AS TABLE
WITH averaged AS (
    SELECT
        collection, group_no, operator, input_dtypes, output_dtypes, arg_min(path, launch_no) AS path,
        g.input_shapes AS input_cell, _shape_text(g.input_shapes) AS input_shapes,
        g.output_shapes AS output_cell, _shape_text(g.output_shapes) AS output_shapes,
        arg_min(op_state, launch_no) FILTER (op_state <> '') AS op_state,
        arg_min(core, launch_no) FILTER (core <> '') AS core,
        arg_min(input_formats, launch_no) FILTER (input_formats <> '') AS input_formats,
        arg_min(output_formats, launch_no) FILTER (output_formats <> '') AS output_formats,
        count(*) AS launches, min(duration_us) AS min_us, max(duration_us) AS max_us,
        round(sum(duration_us), 6) AS total_us, round(avg(duration_us), 6) AS mean_us,
        round(median(duration_us), 6) AS median_us, round(stddev_pop(duration_us), 6) AS std_us
    FROM _trace_groups(whole_collection) AS g
    GROUP BY pool_id, collection, group_no, operator, g.input_shapes, input_dtypes, g.output_shapes, output_dtypes
),
tidied AS (
    SELECT
        * REPLACE (
            _slot_text(coalesce(input_dtypes, '')) AS input_dtypes, _slot_text(coalesce(input_formats, '')) AS input_formats,
            _slot_text(coalesce(output_dtypes, '')) AS output_dtypes
        ),
        '' AS ep_size, '{}' AS case_columns,
        input_dtypes AS written_input_dtypes, input_formats AS written_formats, output_dtypes AS written_output_dtypes
    FROM averaged
)
SELECT
    collection, group_no, operator, path, op_state, core, input_cell, input_shapes, output_cell, output_shapes,
    written_input_dtypes AS input_dtypes, written_formats AS input_formats, written_output_dtypes AS output_dtypes,
    output_formats, launches, min_us, max_us, total_us, mean_us, median_us, std_us, signature
FROM _keyed('tidied');
