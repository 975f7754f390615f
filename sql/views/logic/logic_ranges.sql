-- The tables of Range libraries: which solution serves which box of sizes.
-- Grain: one row per (collection, path, entry_no).
CREATE VIEW logic_ranges AS
SELECT
    l.collection,  -- The synced folder that holds the file.
    l.path,  -- The file, relative to its collection.
    l.arch,  -- GPU architecture, such as gfx942.
    l.cu_count,  -- Compute units, if the file is for one such variant of the architecture.
    l.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    l.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    l.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    e.entry_no,  -- Place in the file's table, from 1.
    e.line,  -- The line where the entry starts.
    e.m_min,  -- Smallest `m`.
    e.m_max,  -- Largest `m`; -1 for no limit.
    e.n_min,  -- Smallest `n`.
    e.n_max,  -- Largest `n`; -1 for no limit.
    e.batch_min,  -- Smallest `batch`.
    e.batch_max,  -- Largest `batch`; -1 for no limit.
    e.k_min,  -- Smallest `k`.
    e.k_max,  -- Largest `k`; -1 for no limit.
    e.solution_position,  -- Place in the file's list of solutions, from 0.
    s.name AS solution_name,  -- The name of the entry's solution, if it has one.
    s.fingerprint,  -- Identifies the solution across files, whatever its index, names and key order.
    e.score,  -- Performance as written; higher is better.
    u.score_unit  -- `gflops` or `gflops_per_cu`; NULL if no score of the library proves the unit.
FROM raw_logic_ranges AS e
JOIN _logic_libraries AS l ON l.file_id = e.file_id
LEFT JOIN raw_logic_solutions AS s ON s.file_id = e.file_id AND s.solution_position = e.solution_position
LEFT JOIN _logic_score_units AS u ON u.file_id = e.file_id;
