-- Tensile and TensileLite logic files: which GPU and which kind of problem each serves.
-- Grain: one row per (collection, path).
CREATE VIEW logic_libraries AS
SELECT
    l.collection,  -- The synced folder that holds the file.
    l.path,  -- The file, relative to its collection.
    l.arch,  -- GPU architecture, such as gfx942.
    l.cu_count,  -- Compute units, if the file is for one such variant of the architecture.
    r.is_apu,  -- Whether the file is for the APU variant; NULL if the file does not say.
    r.schedule,  -- The family label, such as aldebaran.
    r.devices,  -- Device names, joined by commas.
    r.dialect,  -- `classic` (rocBLAS) or `tensilelite` (hipBLASLt, hipSPARSELt).
    r.layout,  -- Whether the document is a `list` or a `mapping`.
    r.version,  -- The file's MinimumRequiredVersion.
    l.library_type,  -- How a solution is chosen: Equality, Euclidean, GridBased, Range, FreeSize, ...
    l.selects_by_size,  -- Whether a table of sizes chooses the solution, so that sizes can be pruned.
    r.operation,  -- GEMM or TensorContraction.
    r.total_indices,  -- Dimensions of a problem: 4 for a batched GEMM, 3 for an unbatched one.
    l.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    l.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    l.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    l.a_dtype,  -- Type of A. An unknown code stays a number.
    l.b_dtype,  -- Type of B.
    l.math_dtype,  -- Type in which the inputs are multiplied; xf32 for f32 at reduced precision.
    l.dest_dtype,  -- Type of the result; old files do not say.
    l.compute_dtype,  -- Type of the accumulator and scalars; old files do not say.
    r.high_precision_accumulate,  -- Whether the library accumulates in a wider type.
    r.batched,  -- Whether problems have a batch dimension.
    coalesce(r.strided_batched, true) AS strided_batched,  -- False for general batching (`_GB` files).
    r.alt_impl,  -- Fp16AltImpl or Fp16AltImplRound, if the library is such a variant.
    r.perf_metric,  -- DeviceEfficiency or CUEfficiency, if stated.
    u.score_unit,  -- `gflops` or `gflops_per_cu`; NULL if no score of the library proves the unit.
    r.solution_count,  -- The number of solutions in the file.
    coalesce(r.entry_count, 0) AS entry_count,  -- The number of entries in the file's table of sizes or ranges.
    r.problem_type,  -- The whole problem type, as JSON text.
    l.device_ids,  -- The device ids that choose this file, such as 75a3, joined by commas; NULL where ids play no part.
    l.use_kd_tree,  -- Whether a GridBased table is searched with a k-d tree (UseKdTree).
    l.mac_a_dtype,  -- Type of A in the multiplication: MacDataTypeA, or else DataType.
    l.mac_b_dtype,  -- Type of B in the multiplication: MacDataTypeB, or else DataType.
    r.header  -- All that the file states apart from its problem type, solutions and tables, as JSON text.
FROM _logic_libraries AS l
JOIN raw_logic_libraries AS r ON r.file_id = l.file_id
LEFT JOIN _logic_score_units AS u ON u.file_id = l.file_id;
