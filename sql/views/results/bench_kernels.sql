-- What the names of benchmarked kernels say about them. Join it to `bench_winners` or `bench_results` on `collection`,
-- `path` and `solution`. A benchmark names a kernel differently than a logic file does, so compare these columns.
-- A name leaves out parameters that its tuning run did not vary; they are NULL here.
-- Grain: one row per (collection, path, solution).
-- DuckDB only: it reads names with macros.
CREATE VIEW bench_kernels AS
WITH names AS (
    SELECT DISTINCT f.collection, f.path, s.solution
    FROM raw_bench_solutions AS s
    JOIN raw_files AS f ON f.file_id = s.file_id
    WHERE s.solution IS NOT NULL
)
SELECT
    collection,  -- The synced folder that holds the file.
    path,  -- The file, relative to its collection.
    solution,  -- The name of the kernel.
    _named_number(solution, 'MT') AS macro_tile_m,  -- Rows of the macro tile: 128 in `MT128x64x32`.
    _named_number(solution, 'MT\d+x') AS macro_tile_n,  -- Columns of the macro tile: 64 in `MT128x64x32`.
    _named_number(solution, 'MT\d+x\d+x') AS depth_u,  -- DepthU, the step along K: 32 in `MT128x64x32`.
    -- The matrix instruction as the name has it, such as `16x16x1` or `32x32x8x1`; NULL if the kernel uses none.
    nullif(regexp_extract(solution, '_MI(\d+(?:x\d+)+)', 1), '') AS matrix_instruction,
    _named_numbers(solution, 'MIWT') AS wave_tile,  -- MIWaveTile, such as `4x2` for `MIWT4_2`.
    _named_numbers(solution, 'TT') AS thread_tile,  -- ThreadTile, such as `4x8` for `TT4_8`.
    _named_numbers(solution, 'WG') AS work_group,  -- WorkGroup, such as `32x8x1` for `WG32_8_1`.
    _named_number(solution, 'WGM') AS work_group_mapping,  -- WorkGroupMapping, from `WGM8`.
    _named_number(solution, 'GSU') AS global_split_u,  -- GlobalSplitU, from `GSU4`; -1 for `GSUn1`.
    _named_number(solution, 'SK') AS stream_k,  -- StreamK, from `SK3`.
    _named_number(solution, 'SU') AS stagger_u,  -- StaggerU, from `SU32`.
    _named_number(solution, 'PGR') AS prefetch_global_read,  -- PrefetchGlobalRead, from `PGR2`.
    _named_number(solution, 'PLR') AS prefetch_local_read,  -- PrefetchLocalRead, from `PLR1`.
    _named_number(solution, 'SIA') AS schedule_iter_alg,  -- ScheduleIterAlg, from `SIA3`.
    -- All tokens from the macro tile on, with a space between them: `list_contains(string_split(tokens, ' '), 'SS1')`.
    nullif(array_to_string(_name_tokens(solution), ' '), '') AS tokens
FROM names;
