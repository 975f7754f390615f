-- The size tables: which solution serves which size, and how well. An unbatched size has batch 1.
-- Grain: one row per (collection, path, entry_no); a size can have several entries.
CREATE VIEW logic_sizes AS
SELECT
    l.collection,  -- The synced folder that holds the file.
    l.path,  -- The file, relative to its collection.
    l.arch,  -- GPU architecture, such as gfx942.
    l.cu_count,  -- Compute units, if the file is for one such variant of the architecture.
    l.library_type,  -- How a solution is chosen: Equality, Euclidean, GridBased, Range, FreeSize, ...
    l.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    l.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    l.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    e.entry_no,  -- Place in the file's table, from 1.
    e.line,  -- The line where the entry starts.
    e.m,  -- Rows of the result.
    e.n,  -- Columns of the result.
    e.batch,  -- Batch count.
    e.k,  -- The summed dimension.
    e.ldd,  -- Leading dimension of D, if given.
    e.ldc,  -- Leading dimension of C, if given.
    e.lda,  -- Leading dimension of A, if given.
    e.ldb,  -- Leading dimension of B, if given.
    -- Indices after the fourth, for a contraction that is not a GEMM; `m` to `k` are then just the first four.
    e.more_indices,
    e.solution_position,  -- Place in the file's list of solutions, from 0.
    s.name AS solution_name,  -- The name of the entry's solution, if it has one.
    s.fingerprint,  -- Identifies the solution across files, whatever its index, names and key order.
    e.score,  -- Performance as written; higher is better.
    u.score_unit,  -- `gflops` or `gflops_per_cu`; NULL if no score of the library proves the unit.
    -- The score if it is a measurement, else NULL: 0 is a placeholder, and so is an infinite score. Use it for averages.
    CASE WHEN e.score > 0 AND e.score < 1e308 THEN e.score END AS measured_score
FROM raw_logic_sizes AS e
JOIN _logic_libraries AS l ON l.file_id = e.file_id
LEFT JOIN raw_logic_solutions AS s ON s.file_id = e.file_id AND s.solution_position = e.solution_position
LEFT JOIN _logic_score_units AS u ON u.file_id = e.file_id;
