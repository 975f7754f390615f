-- Whether each distinct GEMM of each size list is tuned, and which kernel runs it. It is tuned if the runtime picks an
-- entry of exactly its size, from a file for the device's own CU count. Transposes and types that a list does not state
-- match any library. Filter on `collection`, `path` and `logic_collection`: only the pairs that remain are computed.
-- Grain: one row per (collection, path, size_no, logic_collection, arch, cu_count, is_apu, device_id).
-- Ties: where several libraries answer, a tuned one is shown, then the plainest.
CREATE VIEW gemm_coverage AS
SELECT
    p.collection,  -- The synced folder that holds the size list.
    p.path,  -- The size list, relative to its collection.
    c.size_no,  -- The problem's row in `gemm_sizes_unique`.
    c.line,  -- The line where the list first names the GEMM.
    p.logic_collection,  -- The collection of logic files that was searched.
    c.arch,  -- GPU architecture, such as gfx942.
    c.cu_count,  -- Compute units, for the files of one such variant; NULL for the architecture's general files.
    c.m,  -- Rows of the result.
    c.n,  -- Columns of the result.
    c.batch,  -- Batch count.
    c.k,  -- The summed dimension.
    c.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    c.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    c.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    c.dest_dtype,  -- Type of the result.
    c.compute_dtype,  -- Type of the accumulator; xf32 for f32 at reduced precision.
    c.calls,  -- How often the list calls the GEMM.
    c.total_flops,  -- Calls times the floating-point operations of one call.
    round(c.work_pct, 9) AS work_pct,  -- The GEMM's share of the list's `time_us`, or else of its `total_flops`.
    c.covered,  -- Whether the runtime picks an entry of exactly this size that was tuned for this device.
    coalesce(len(c.file_ids), 0) AS libraries,  -- How many of the device's own tables of sizes the GEMM can reach.
    CASE WHEN c.covered THEN c.selected_path END AS logic_path,  -- The logic file that has the entry of the tuned size.
    CASE WHEN c.covered THEN c.selected_line END AS logic_line,  -- The line where the entry of the tuned size starts.
    -- How the file with the tuned size chooses a solution: Equality, Euclidean, GridBased, ...
    CASE WHEN c.covered THEN c.library_type END AS library_type,
    c.is_apu,  -- Whether the device is an APU; NULL for a device that no file with IsAPU matches.
    c.device_id,  -- The device id, such as 75a3; NULL for any device that has no files of its own.
    c.time_us,  -- The measured GPU time of all the calls, in microseconds; NULL if the list has no times.
    c.match,  -- How the kernel that runs today was found: `exact`, `grid`, `nearest`, `range`, `model` or `none`.
    c.solution_name,  -- The name of the solution that runs today.
    c.solution_position,  -- Place of that solution in its file's list of solutions, from 0.
    c.selected_path,  -- The logic file that answers the GEMM today, tuned or not.
    c.selected_line,  -- The line where the entry that answers the GEMM starts.
    c.reason  -- Why the runtime picks that entry, in words.
FROM _workload_pairs AS p,
    LATERAL (
        WITH pair_gemms AS (
            SELECT COLUMNS('.*') FROM gemm_sizes_unique AS u WHERE u.collection = p.collection AND u.path = p.path
        ),
        pair_devices AS (
            SELECT d.logic_collection, d.arch, d.cu_count, d.is_apu, d.device_id
            FROM _selection_devices AS d
            WHERE d.logic_collection = p.logic_collection
        )
        SELECT COLUMNS('.*') FROM _coverage('pair_gemms', 'pair_devices')
    ) AS c;
