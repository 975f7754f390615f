-- The kernels of each logic file, with `DefaultSolution` applied and aliases resolved.
-- Grain: one row per (collection, path, solution_position).
CREATE VIEW logic_solutions AS
SELECT
    l.collection,  -- The synced folder that holds the file.
    l.path,  -- The file, relative to its collection.
    l.arch,  -- GPU architecture, such as gfx942.
    l.cu_count,  -- Compute units, if the file is for one such variant of the architecture.
    l.trans_a,  -- A is plain (N), transposed (T) or conjugate-transposed (C).
    l.trans_b,  -- B is plain (N), transposed (T) or conjugate-transposed (C).
    l.dtype,  -- Input type, such as f32 or bf16; `fp8/f16` where A and B differ.
    s.solution_position,  -- Place in the file's list of solutions, from 0.
    s.line,  -- The line where the solution starts.
    s.solution_index,  -- The solution's SolutionIndex key. Tables refer to the position, never to this.
    s.name,  -- SolutionNameMin. Different solutions can share one.
    s.kernel_name,  -- KernelNameMin.
    s.fingerprint,  -- Identifies the solution across files, whatever its index, names and key order.
    s.macro_tile_0,  -- MacroTile0: rows of the tile that one work group computes.
    s.macro_tile_1,  -- MacroTile1: columns of the tile that one work group computes.
    s.depth_u,  -- DepthU: how far the summation loop is unrolled.
    s.global_split_u,  -- GlobalSplitU: how many work groups share one sum.
    s.work_group_mapping,  -- WorkGroupMapping.
    s.matrix_instruction,  -- MatrixInstruction, as in `16x16x16x1`; NULL without one.
    s.work_group,  -- WorkGroup, as in `16x16x1`.
    s.thread_tile,  -- ThreadTile, as in `4x4`.
    s.kernel_language,  -- Assembly or Source.
    s.custom_kernel_name,  -- The hand-written kernel that the solution runs, if any.
    s.parameters  -- Every parameter, as JSON text: `parameters ->> 'StaggerU'`.
FROM raw_logic_solutions AS s
JOIN _logic_libraries AS l ON l.file_id = s.file_id;
