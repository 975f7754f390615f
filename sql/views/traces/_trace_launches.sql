-- The launches of each collection's pooled traces.
CREATE VIEW _trace_launches AS
SELECT
    f.collection, f.path, t.layout, k.file_id, k.row_no, k.line, k.step_id, k.name, k.operator, k.op_state, k.core,
    k.duration_us, k.wait_us, k.measured_us,
    k.input_shapes AS input_cell, coalesce(k.input_dtypes, '') AS input_dtypes,
    coalesce(k.input_formats, '') AS input_formats, k.output_shapes AS output_cell,
    coalesce(k.output_dtypes, '') AS output_dtypes, coalesce(k.output_formats, '') AS output_formats,
    coalesce(k.skipped, '') NOT IN ('no type', 'no shapes') AS has_shapes,
    CASE
        WHEN k.core IN ('HCCL', 'COMMUNICATION') OR starts_with(coalesce(k.operator, k.name), 'hcom_')
            THEN 'communication'
        ELSE 'compute'
    END AS category
FROM _trace_kernels AS k
JOIN raw_files AS f ON f.file_id = k.file_id
JOIN trace_files AS t ON t.collection = f.collection AND t.path = f.path
WHERE t.pooled;
