-- The tensor slots of the rows of operator files. A row whose shapes were not recorded has none.
-- Grain: one row per (collection, path, row_no, direction, slot).
CREATE VIEW profile_tensors AS
WITH sides AS (
    SELECT file_id, row_no, 'input' AS direction, input_shapes AS shapes, input_dtypes AS types, input_formats AS formats
    FROM raw_profile_rows
    UNION ALL
    SELECT file_id, row_no, 'output' AS direction, output_shapes, output_dtypes, output_formats
    FROM raw_profile_rows
),
numbered AS (
    SELECT
        file_id, row_no, direction, shapes, types, formats,
        unnest(range(greatest(_slot_count(shapes), _slot_count(types)))) AS slot
    FROM sides
    WHERE shapes <> '' OR NOT _is_absent(types)
),
classed AS (
    SELECT
        file_id, row_no, direction, slot,
        split_part(shapes, ';', slot + 1) AS shape,
        nullif(split_part(types, ';', slot + 1), '') AS data_type,
        nullif(split_part(formats, ';', slot + 1), '') AS format,
        list_product(TRY_CAST(string_split(shape, ',') AS DOUBLE[])) AS product,
        CASE
            WHEN _is_dims(shape) THEN 'tensor'
            WHEN NOT _is_absent(shape) THEN 'unreadable'
            WHEN data_type IS NULL OR _is_absent(data_type) OR data_type = 'DT_UNDEFINED' OR format = 'NULL'
                THEN 'absent'
            ELSE 'scalar'
        END AS kind
    FROM numbered
)
SELECT
    f.collection,  -- The synced folder that holds the file.
    f.path,  -- The file, relative to its collection.
    s.operator,  -- The operator: the file's name without its extension.
    t.row_no,  -- The row's number among the data rows of its file, from 1.
    t.direction,  -- `input` or `output`.
    t.slot,  -- The tensor's number among the inputs or the outputs, from 0.
    t.kind,  -- `tensor`, `scalar`, `absent` (an optional tensor left out) or `unreadable`.
    t.shape,  -- The dimensions, with `,` between them. FRACTAL_NZ shapes stay tiled.
    -- Number of dimensions: 0 for a scalar, NULL if absent or unreadable.
    CASE t.kind WHEN 'tensor' THEN len(string_split(t.shape, ',')) WHEN 'scalar' THEN 0 END AS rank,
    -- Product of the dimensions: 1 for a scalar; NULL if absent, unreadable, negative or beyond 2^53.
    CASE
        WHEN t.kind = 'scalar' THEN 1
        WHEN t.kind = 'tensor' AND NOT contains(t.shape, '-') AND t.product <= 2 ** 53 THEN CAST(t.product AS BIGINT)
    END AS elements,
    t.data_type,  -- The data type as the profiler names it, such as DT_BF16.
    _dtype_name(t.data_type) AS dtype,  -- The data type as the GEMM views name it, such as bf16; else NULL.
    t.format  -- The memory layout, such as ND or FRACTAL_NZ.
FROM classed AS t
JOIN raw_sheets AS s ON s.file_id = t.file_id
JOIN raw_files AS f ON f.file_id = t.file_id;
