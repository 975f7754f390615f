-- The size entries that remain once `prune_requests` are applied.
-- Grain: one row per (collection, path, entry_no).
CREATE VIEW logic_sizes_kept AS
SELECT
    s.collection,  -- The synced folder that holds the file.
    s.path,  -- The file, relative to its collection.
    s.arch,  -- GPU architecture, such as gfx942.
    s.cu_count,  -- Compute units, if the file is for one such variant of the architecture.
    s.library_type,  -- How a solution is chosen: Equality, Euclidean, GridBased, Range, FreeSize, ...
    s.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    s.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    s.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    s.entry_no,  -- Place in the file's table, from 1.
    s.line,  -- The line where the entry starts.
    s.m,  -- Rows of the result.
    s.n,  -- Columns of the result.
    s.batch,  -- Batch count.
    s.k,  -- The summed dimension.
    s.ldd,  -- Leading dimension of D, if given.
    s.ldc,  -- Leading dimension of C, if given.
    s.lda,  -- Leading dimension of A, if given.
    s.ldb,  -- Leading dimension of B, if given.
    -- Indices after the fourth, for a contraction that is not a GEMM; `m` to `k` are then just the first four.
    s.more_indices,
    s.solution_position,  -- Place in the file's list of solutions, from 0.
    s.solution_name,  -- The name of the entry's solution, if it has one.
    s.fingerprint,  -- Identifies the solution across files, whatever its index, names and key order.
    s.score,  -- Performance as written; higher is better.
    s.score_unit  -- `gflops` or `gflops_per_cu`; NULL if no score of the library proves the unit.
FROM logic_sizes AS s
ANTI JOIN _prune_matches AS r ON r.collection = s.collection AND r.path = s.path AND r.entry_no = s.entry_no;
