-- The calls of a synced workload that get another kernel: `FROM call_reroutes('old', 'new', 'sizes', 'calls.log')`.
-- The arguments are two collections of logic files, and the collection and path of the workload.
-- Grain: one row per call, device and library whose kernel differs.
CREATE MACRO call_reroutes(old_collection, new_collection, workload_collection, workload_path) AS TABLE
WITH affected AS MATERIALIZED (FROM _affected_files(old_collection, new_collection)),
workload_file AS (
    SELECT coalesce(min(file_id), error(concat('no synced workload ', workload_collection, '/', workload_path))) AS file_id
    FROM raw_files
    WHERE collection = workload_collection AND path = workload_path AND file_id IN (SELECT file_id FROM raw_gemm_sizes)
),
workload_calls AS (FROM _distinct_calls JOIN workload_file USING (file_id)),
known_devices AS (FROM _selection_devices WHERE logic_collection IN (old_collection, new_collection))
SELECT
    call_id AS size_no,  -- The first row of `gemm_sizes` that names the call.
    line,  -- The line where the workload first names the call.
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k,  -- The summed dimension.
    trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    dtype,  -- The type of the inputs.
    calls,  -- How often the workload makes the call.
    work_pct,  -- The call's share of the measured time or, if the workload has none, of the FLOPs. Count a call once.
    arch,  -- GPU architecture, such as gfx942.
    cu_count,  -- Compute units of the device; NULL for any count that has no files of its own.
    is_apu,  -- Whether the device is an APU; NULL for a device that no file with IsAPU matches.
    device_id,  -- The device id, such as 75a3; NULL for any device that has no files of its own.
    library,  -- The runtime, and the types and features of the library where the call does not state them.
    change,  -- `rerouted`, or `incomparable` where an edited cost model decides before and after.
    coalesce(old.match, 'none') AS old_match,  -- How the call was matched before, as in `gemm_selections`.
    old.path AS old_path,  -- The logic file that answered before.
    old.line AS old_line,  -- The line of the entry that answered before.
    old.position AS old_position,  -- The position of the old solution in its file.
    old.name AS old_solution_name,  -- The name of the old solution, if it has one.
    old.fingerprint AS old_fingerprint,  -- Identifies the old solution across files.
    coalesce(new.match, 'none') AS new_match,  -- How the call is matched now, as in `gemm_selections`.
    new.path AS new_path,  -- The logic file that answers now.
    new.line AS new_line,  -- The line of the entry that answers now.
    new.position AS new_position,  -- The position of the new solution in its file.
    new.name AS new_solution_name,  -- The name of the new solution, if it has one.
    new.fingerprint AS new_fingerprint  -- Identifies the new solution across files.
FROM _call_reroutes('workload_calls', 'known_devices', 'affected');
