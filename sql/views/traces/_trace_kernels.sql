-- The launches with their operator, and why each is left out of the averages, if it is.
-- A duration of 0 or less is no measurement, so `measured_us` is NULL for it.
CREATE VIEW _trace_kernels AS
SELECT
    file_id, row_no, line, step_id, device_id, stream_id, name, op_state, core, start_ns, duration_us, wait_us,
    block_dim, input_shapes, input_dtypes, input_formats, output_shapes, output_dtypes, output_formats,
    CASE WHEN duration_us > 0 THEN duration_us END AS measured_us,
    CASE
        -- Triton numbers these two kernels; the number of any other is part of its name.
        WHEN type IN ('split_qkv_rmsnorm_rope_kernel_0', 'muls_add_kernel_1') THEN left(type, length(type) - 2)
        WHEN upper(type) NOT IN ('', 'N/A') THEN type
    END AS operator,
    CASE
        WHEN operator IS NULL THEN 'no type'
        WHEN upper(replace(coalesce(input_shapes, 'N/A'), '"', '')) = 'N/A'
            OR upper(replace(coalesce(output_shapes, 'N/A'), '"', '')) = 'N/A' THEN 'no shapes'
        WHEN measured_us IS NULL THEN 'no duration'
    END AS skipped
FROM raw_trace_kernels;
