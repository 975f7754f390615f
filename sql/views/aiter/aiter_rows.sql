-- The rows of AITER's tuned tables. GEMM sizes follow Tensile: m is AITER's N, n is its M, and A holds the weights.
-- Grain: one row per (collection, path, row_no).
-- DuckDB only: keys are built from lists.
CREATE VIEW aiter_rows AS
WITH sized AS (
    SELECT
        collection, path, row_no, line, folder, family, key, place, gfx, cu_num, tokens, input_dtype, dest_dtype, time_us,
        libtype, kernel_id, split_k, kernel_name, tag, headings, cells,
        list_has_all(headings, ['M', 'N', 'K']) AS is_gemm,
        CASE WHEN is_gemm THEN TRY_CAST(_aiter_cell(headings, cells, 'N') AS BIGINT) END AS m,
        CASE WHEN is_gemm THEN tokens END AS n,
        CASE WHEN is_gemm THEN TRY_CAST(coalesce(_aiter_cell(headings, cells, 'B'), '1') AS BIGINT) END AS batch,
        CASE WHEN is_gemm THEN TRY_CAST(_aiter_cell(headings, cells, 'K') AS BIGINT) END AS k
    FROM _aiter_rows
)
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    row_no,  -- The row's number among the file's data rows, from 1.
    line,  -- The row's line in the file.
    folder,  -- The folder of the family's main file, relative to the collection.
    family,  -- The tables that AITER reads as one, such as `bf16_tuned_gemm`.
    key,  -- What AITER looks the row up by, such as `gfx=gfx950 cu_num=256 M=16 N=64 K=4096`.
    place = 1 AS is_winner,  -- False if another row of the family has the same key and stays in its place.
    gfx,  -- The architecture. In a file without that column, it follows from the CU count.
    cu_num,  -- The device's CU count; NULL if the file does not say.
    nullif(concat_ws(' ', gfx, cu_num || ' CUs'), '') AS device,  -- The architecture and the CU count as text.
    tokens,  -- The number of tokens: AITER's `M` in a GEMM table, and `token` in a MoE table.
    m,  -- The GEMM's m in Tensile's convention, which is AITER's `N`; NULL if the row is not a GEMM.
    n,  -- The GEMM's n in Tensile's convention, which is AITER's `M`; NULL if the row is not a GEMM.
    batch,  -- The GEMM's batch count: AITER's `B`, or 1; NULL if the row is not a GEMM.
    k,  -- The GEMM's summed dimension; NULL if the row is not a GEMM.
    CASE WHEN is_gemm THEN 'T' END AS trans_a,  -- `T` for a GEMM, because the weights are transposed.
    CASE WHEN is_gemm THEN 'N' END AS trans_b,  -- `N` for a GEMM, because the activations are not transposed.
    input_dtype AS dtype,  -- The input type, or `weights/activations` if they differ; NULL if unknown.
    dest_dtype,  -- The output type; NULL if the table does not say.
    time_us,  -- The time in microseconds; NULL if the file has 0 or another value that is not a measurement.
    2e-6 * m * n * batch * k / time_us AS tflops,  -- The speed of a GEMM, computed from its size and time.
    libtype,  -- The backend, such as `ck`, `asm` or `triton`; NULL if the table does not say.
    TRY_CAST(kernel_id AS BIGINT) AS kernel_id,  -- The kernel's number in its backend: `kernelId` or `solidx`.
    TRY_CAST(split_k AS BIGINT) AS split_k,  -- The row's `splitK` or `ksplit`.
    kernel_name,  -- The kernel's name. The two stages of a MoE row are joined with ` + `.
    _aiter_error(headings, cells) AS error_ratio,  -- The tuner's error as a fraction; the larger one of two stages.
    tag,  -- The row's `_tag`; NULL if it has none.
    CAST(to_json(map(headings, cells)) AS VARCHAR) AS cells  -- All cells of the row as a JSON object, by heading.
FROM sized;
