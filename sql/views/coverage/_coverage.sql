-- One row for each GEMM of one workload and each device: whether it is tuned, and what runs it.
-- `gemms` has the columns of `gemm_sizes_unique`, and `targets` those of `_selection_devices`.
--
-- A GEMM is covered if the runtime picks an entry of exactly its size from one of the files that count, `file_ids`.
-- Where several libraries answer, because the GEMM does not state everything, a covered answer is shown first.
CREATE MACRO _coverage(gemms, targets) AS TABLE
WITH weighed_gemms AS (
    SELECT
        *,
        size_no AS call_id,
        calls * flops AS total_flops,
        coalesce(time_us, total_flops) AS work,
        100 * work / nullif(sum(work) OVER (), 0) AS work_pct
    FROM query_table(gemms)
),
plain_gemms AS MATERIALIZED (FROM _as_plain_calls('weighed_gemms')),
kinded_gemms AS MATERIALIZED (FROM _with_kind('plain_gemms')),
gemm_kinds AS MATERIALIZED (FROM kinded_gemms WHERE call_id = kind_id),
numbered_targets AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY logic_collection, arch, cu_count, is_apu, device_id) AS device_no
    FROM query_table(targets)
),
usable_files AS MATERIALIZED (FROM _files_counted('gemm_kinds', 'numbered_targets')),
counted_files AS (
    SELECT kind_id, device_no, list(file_id ORDER BY file_id) AS file_ids
    FROM usable_files
    WHERE counts
    GROUP BY kind_id, device_no
),
all_answers AS (
    SELECT
        s.*, d.device_no,
        coalesce(u.counts AND (s.entry_m, s.entry_n, s.entry_batch, s.entry_k) = (s.m, s.n, s.batch, s.k), false) AS covered
    FROM _selections('plain_gemms', targets, true) AS s
    JOIN kinded_gemms AS g USING (call_id)
    JOIN numbered_targets AS d
        ON (d.logic_collection, d.arch, d.cu_count, d.is_apu, d.device_id)
            IS NOT DISTINCT FROM (s.logic_collection, s.arch, s.cu_count, s.is_apu, s.device_id)
    LEFT JOIN usable_files AS u ON u.kind_id = g.kind_id AND u.device_no = d.device_no AND u.file_id = s.logic_file_id
    WHERE u.file_id IS NOT NULL OR s.match = 'none'
),
shown AS (
    SELECT call_id, device_no, unnest(arg_min(
        struct_pack(
            covered, match, logic_file_id, logic_path, logic_line, library_type, solution_position, solution_name, reason
        ),
        (NOT covered, match <> 'exact', length(library), library)
    ))
    FROM all_answers
    GROUP BY call_id, device_no
)
SELECT
    g.size_no, g.line, g.m, g.n, g.batch, g.k, g.trans_a, g.trans_b, g.dtype, g.dest_dtype, g.compute_dtype, g.bias_dtype,
    g.calls, g.total_flops, g.time_us, g.work, g.work_pct,
    d.logic_collection, d.arch, d.cu_count, d.is_apu, d.device_id,
    coalesce(s.covered, false) AS covered,
    f.file_ids,
    coalesce(s.match, 'none') AS match,
    s.logic_file_id AS selected_file_id,
    s.logic_path AS selected_path,
    s.logic_line AS selected_line,
    s.library_type, s.solution_position, s.solution_name,
    coalesce(s.reason, 'only libraries for block scales (MX) answer, and the workload states no scales') AS reason
FROM kinded_gemms AS g
CROSS JOIN numbered_targets AS d
LEFT JOIN counted_files AS f ON f.kind_id = g.kind_id AND f.device_no = d.device_no
LEFT JOIN shown AS s ON s.call_id = g.call_id AND s.device_no = d.device_no;
