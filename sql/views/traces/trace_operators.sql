-- The launches of each trace, averaged by operator, shapes, data types and input formats.
-- Grain: one row per (collection, path, group_no).
CREATE VIEW trace_operators AS
SELECT
    collection,  -- The synced folder that holds the trace.
    path,  -- The trace, relative to its collection.
    group_no,  -- The number of the first of these launches, among the launches that are averaged.
    operator,  -- The operator: the trace's column Type.
    op_state,  -- `dynamic` or `static`, from the first launch that has a value.
    core,  -- The kind of core, such as AI_CORE, from the first launch that has a value.
    input_shapes,  -- Input shapes: `;` between tensors, `,` between dimensions.
    input_dtypes,  -- Input data types, such as `DT_BF16;FLOAT`.
    input_formats,  -- Input formats, such as `ND;FRACTAL_NZ`.
    output_shapes,  -- Output shapes: `;` between tensors, `,` between dimensions.
    output_dtypes,  -- Output data types, such as `DT_BF16;FLOAT`.
    output_formats,  -- Output formats, such as `ND;FRACTAL_NZ`.
    input_cell,  -- The input shapes as the trace writes them.
    output_cell,  -- The output shapes as the trace writes them.
    launches,  -- The number of launches that were averaged.
    total_us,  -- The sum of the durations, in microseconds.
    mean_us,  -- The mean duration, in microseconds.
    median_us,  -- The median duration, in microseconds.
    std_us,  -- The population standard deviation of the durations, in microseconds.
    min_us,  -- The shortest duration, in microseconds.
    max_us,  -- The longest duration, in microseconds.
    signature  -- msmodeling's key, as in `profile_rows`: shapes, data types and input formats, but not the operator.
FROM _trace_averages(false);
