-- The kernel launches of `kernel_details` and `op_summary` traces.
-- Grain: one row per (collection, path, row_no).
CREATE VIEW trace_kernels AS
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    k.row_no,  -- The row's number among the data rows of its file, from 1.
    k.line,  -- The line of the file where the row starts.
    k.step_id,  -- The profiled step, if recorded.
    k.device_id,  -- The device, if recorded.
    k.stream_id,  -- The stream, if recorded.
    k.name,  -- The kernel's name.
    k.operator,  -- The operator: the trace's column Type; NULL in a level-0 trace.
    k.op_state,  -- `dynamic` or `static`, as written.
    k.core,  -- The kind of core that ran the kernel, such as AI_CORE.
    k.start_ns,  -- The kernel's start time, in nanoseconds.
    k.duration_us,  -- The kernel's duration, in microseconds.
    k.wait_us,  -- The wait before the kernel started, in microseconds.
    k.block_dim,  -- The number of blocks launched.
    _shape_text(k.input_shapes) AS input_shapes,  -- Input shapes: `;` between tensors, `,` between dimensions.
    k.input_dtypes,  -- Input data types, such as `DT_BF16;FLOAT`.
    k.input_formats,  -- Input formats, such as `ND;FRACTAL_NZ`.
    _shape_text(k.output_shapes) AS output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    k.output_dtypes,  -- Output data types, such as `DT_BF16;FLOAT`.
    k.output_formats,  -- Output formats, such as `ND;FRACTAL_NZ`.
    k.skipped  -- Why the launch is not averaged: `no type`, `no shapes` or `no duration`; else NULL.
FROM _trace_kernels AS k
JOIN raw_files AS f ON f.file_id = k.file_id;
