-- The launches that are averaged. `group_no` is the first launch of the pool with the same operator, shapes, types
-- and input formats. Output formats do not count, because they are no part of a case.
-- A pool is one trace or, with `whole_collection`, the pooled traces of a collection.
CREATE MACRO _trace_groups(whole_collection) AS TABLE
WITH traces AS (
    SELECT
        file_id, collection, path,
        CASE WHEN whole_collection THEN min(file_id) OVER (PARTITION BY collection) ELSE file_id END AS pool_id
    FROM trace_files JOIN raw_files USING (collection, path)
    WHERE pooled OR NOT whole_collection
),
ordered AS (
    SELECT *, row_number() OVER (PARTITION BY pool_id ORDER BY path, row_no) AS launch_no
    FROM _trace_kernels JOIN traces USING (file_id)
    WHERE skipped IS NULL
)
SELECT
    pool_id, collection, path, file_id, row_no, launch_no, operator, op_state, core, duration_us,
    input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, output_formats,
    min(launch_no) OVER (
        PARTITION BY pool_id, operator, input_shapes, output_shapes, input_dtypes, output_dtypes,
            _match_signature(operator, coalesce(input_formats, ''))
    ) AS group_no
FROM ordered;
