-- Whether each distinct GEMM of each size list is tuned: whether a library with its transposes and types has an entry
-- of exactly its size. Transposes and types that a list does not state match any library; leading dimensions are ignored.
-- Grain: one row per (collection, path, size_no, logic_collection, arch, cu_count).
-- Ties: of several entries, that of an Equality library is shown, then the first by path and place.
CREATE VIEW gemm_coverage AS
WITH targets AS (
    SELECT DISTINCT collection, arch, cu_count FROM _logic_libraries
),
problems AS (
    SELECT
        collection, path, size_no, line, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, compute_dtype, calls, flops,
        dense_rank() OVER (ORDER BY trans_a, trans_b, dtype, dest_dtype, compute_dtype) AS kind_no,
        calls * flops AS total_flops,
        100 * calls * flops / nullif(sum(calls * flops) OVER (PARTITION BY collection, path), 0) AS work_pct
    FROM gemm_sizes_unique
),
serving AS (
    SELECT p.kind_no, l.file_id, l.collection, l.path, l.arch, l.cu_count, l.library_type
    FROM (SELECT DISTINCT kind_no, trans_a, trans_b, dtype, dest_dtype, compute_dtype FROM problems) AS p,
        LATERAL _libraries_serving(p.trans_a, p.trans_b, p.dtype, p.dest_dtype, p.compute_dtype) AS l
),
library_counts AS (
    SELECT kind_no, collection, arch, cu_count, count(*) AS libraries
    FROM serving
    GROUP BY kind_no, collection, arch, cu_count
),
exact_entries AS (
    SELECT
        p.collection, p.path, p.size_no,
        l.collection AS logic_collection, l.arch, l.cu_count, l.path AS logic_path, l.library_type, e.line AS logic_line
    FROM problems AS p
    JOIN raw_logic_sizes AS e ON e.m = p.m AND e.n = p.n AND e.batch = p.batch AND e.k = p.k
    JOIN serving AS l ON l.file_id = e.file_id AND l.kind_no = p.kind_no
    WHERE e.more_indices IS NULL
    QUALIFY row_number() OVER (
        PARTITION BY p.collection, p.path, p.size_no, l.collection, l.arch, l.cu_count
        ORDER BY l.library_type <> 'Equality', l.path, e.entry_no
    ) = 1
)
SELECT
    p.collection,  -- The synced folder that holds the size list.
    p.path,  -- The size list, relative to its collection.
    p.size_no,  -- The problem's row in `gemm_sizes_unique`.
    p.line,  -- The line where the list first names the GEMM.
    t.collection AS logic_collection,  -- The collection of logic files that was searched.
    t.arch,  -- GPU architecture, such as gfx942.
    t.cu_count,  -- Compute units, for the files of one such variant; NULL for the architecture's general files.
    p.m,  -- Rows of the result.
    p.n,  -- Columns of the result.
    p.batch,  -- Batch count.
    p.k,  -- The summed dimension.
    p.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    p.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    p.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    p.dest_dtype,  -- Type of the result.
    p.compute_dtype,  -- Type of the accumulator; xf32 for f32 at reduced precision.
    p.calls,  -- How often the list calls the GEMM.
    p.total_flops,  -- Calls times the floating-point operations of one call.
    round(p.work_pct, 9) AS work_pct,  -- The GEMM's `total_flops` as a percentage of those of the whole list.
    x.logic_path IS NOT NULL AS covered,  -- Whether a library has an entry of exactly this size.
    coalesce(c.libraries, 0) AS libraries,  -- How many tables of sizes there are for the GEMM's transposes and types.
    x.logic_path,  -- The logic file that has the entry of the tuned size.
    x.logic_line,  -- The line where the entry of the tuned size starts.
    x.library_type  -- How the logic file chooses a solution: Equality, Euclidean, GridBased, ...
FROM problems AS p
CROSS JOIN targets AS t
LEFT JOIN library_counts AS c
    ON c.kind_no = p.kind_no
    AND c.collection = t.collection
    AND c.arch = t.arch
    AND c.cu_count IS NOT DISTINCT FROM t.cu_count
LEFT JOIN exact_entries AS x
    ON x.collection = p.collection
    AND x.path = p.path
    AND x.size_no = p.size_no
    AND x.logic_collection = t.collection
    AND x.arch = t.arch
    AND x.cu_count IS NOT DISTINCT FROM t.cu_count;
