-- The row that counts for each key of a family of AITER's tables: the fastest. A time of 0 is not a measurement.
-- Grain: one row per (collection, folder, family, key).
-- Ties: the row of the main file wins, then the first by path and line.
-- DuckDB only: it reads aiter_rows.
CREATE VIEW aiter_winners AS
SELECT
    collection,  -- The synced folder that holds the family.
    folder,  -- The folder of the family's main file, relative to the collection.
    family,  -- The tables that AITER reads as one, such as `bf16_tuned_gemm`.
    key,  -- What AITER looks the row up by, such as `gfx=gfx950 cu_num=256 M=16 N=64 K=4096`.
    path,  -- The file of the winning row, relative to its collection.
    row_no,  -- The winning row's number among the file's data rows, from 1.
    line,  -- The winning row's line in the file.
    gfx,  -- The architecture.
    cu_num,  -- The device's CU count; NULL if the file does not say.
    tokens,  -- The number of tokens: AITER's `M` in a GEMM table, and `token` in a MoE table.
    m,  -- The GEMM's m in Tensile's convention, which is AITER's `N`; NULL if the row is not a GEMM.
    n,  -- The GEMM's n in Tensile's convention, which is AITER's `M`; NULL if the row is not a GEMM.
    batch,  -- The GEMM's batch count; NULL if the row is not a GEMM.
    k,  -- The GEMM's summed dimension; NULL if the row is not a GEMM.
    dtype,  -- The input type, or `weights/activations` if they differ; NULL if unknown.
    time_us,  -- The winning time in microseconds; NULL if no row of the key is measured.
    tflops,  -- The speed of a GEMM, computed from its size and time.
    libtype,  -- The backend, such as `ck`, `asm` or `triton`; NULL if the table does not say.
    kernel_name,  -- The kernel's name. The two stages of a MoE row are joined with ` + `.
    count(*) OVER (PARTITION BY collection, folder, family, key) AS candidates  -- How many rows have the key.
FROM aiter_rows
QUALIFY is_winner;
