-- The library, entry and solution that the runtime picks for each call: what `warehouse which` prints.
-- What a workload does not state is not compared, so such a call has a row for each library that answers it.
-- Filter on `collection`, `path` and `logic_collection`: only the pairs that remain are computed.
-- Grain: one row per (collection, path, size_no, logic_collection, arch, cu_count, is_apu, device_id, library).
-- Ties: where the runtime's choice is not defined, this is the first by path and place, and `reason` says so.
CREATE VIEW gemm_selections AS
SELECT
    p.collection,  -- The synced folder that holds the workload.
    p.path,  -- The workload, relative to its collection.
    s.call_id AS size_no,  -- The first row of `gemm_sizes` that names the call.
    s.line,  -- The line where the workload first names the call.
    p.logic_collection,  -- The collection of logic files that was searched.
    s.arch,  -- GPU architecture, such as gfx942.
    s.cu_count,  -- Compute units of the device; NULL for any count that has no files of its own.
    s.is_apu,  -- Whether the device is an APU; NULL for a device that no file with IsAPU matches.
    s.device_id,  -- The device id, such as 75a3; NULL for any device that has no files of its own.
    s.m,  -- Rows of the result.
    s.n,  -- Columns of the result.
    s.batch,  -- Batch count.
    s.k,  -- The summed dimension.
    s.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    s.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    s.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    s.dest_dtype,  -- Type of the result.
    s.calls,  -- How often the workload makes the call.
    s.library,  -- The runtime that answers, and the library's transposes, types and features that the call does not state.
    s.logic_path,  -- The logic file that answers the call.
    s.logic_line,  -- The line where the chosen entry starts.
    s.library_type,  -- How the logic file chooses a solution: Equality, Euclidean, GridBased, Range, ...
    s.entry_no,  -- Place of the chosen entry in the file's table, from 1.
    s.solution_position,  -- Place of the chosen solution in the file's list of solutions, from 0.
    s.solution_name,  -- The name of the chosen solution, if it has one.
    s.fingerprint,  -- Identifies the chosen solution across files, whatever its index, names and key order.
    s.match,  -- `exact`, `grid`, `nearest` or `range`; `model` where a cost model decides; `none` if nothing answers.
    s.reason,  -- Why, in words: what was skipped, any tie, and any rule that was read from source but not run.
    s.traced_kernel  -- The Tensile kernel that ran, if the workload is a PyTorch trace.
-- DuckDB applies a filter before the search only if the pairs are a view, not a CTE, the search reads the very
-- columns of the filter, and no join follows. The search must not use an ASOF join, which is a nested loop in LATERAL.
FROM _workload_pairs AS p,
    LATERAL (
        WITH pair_calls AS (
            SELECT COLUMNS('.*')
            FROM _distinct_calls
            JOIN (SELECT w.file_id FROM raw_files AS w WHERE w.collection = p.collection AND w.path = p.path) USING (file_id)
        ),
        pair_devices AS (
            SELECT d.logic_collection, d.arch, d.cu_count, d.is_apu, d.device_id
            FROM _selection_devices AS d
            WHERE d.logic_collection = p.logic_collection
        ),
        pair_kernels AS (
            SELECT t.size_no AS call_id, t.tensile_kernel AS traced_kernel
            FROM _gpu_trace_main_kernels AS t
            WHERE t.collection = p.collection AND t.path = p.path
        )
        SELECT COLUMNS('.*') FROM _selections('pair_calls', 'pair_devices', true) LEFT JOIN pair_kernels USING (call_id)
    ) AS s;
