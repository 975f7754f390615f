-- The model columns of `warehouse winners`, for each row of `bench_rankings`: `FROM bench_models(256, 1024, 85)`.
-- The arguments are the command's options of the same names. An estimate is NULL where the file has no clocks.
-- Grain: one row per (collection, path, problem_no, rank).
CREATE MACRO bench_models(ops_per_cu_per_cycle, mem_width, mem_eff) AS TABLE
SELECT
    p.collection,  -- The synced folder that holds the file.
    p.path,  -- The file, relative to its collection.
    p.problem_no,  -- The problem within the file, from 1 in order of first appearance.
    k.rank,  -- The place of the solution on this problem; 1 for the winner.
    -- Estimated microseconds for the arithmetic at peak speed, multiplied by `total_gran`.
    _model_alu_us(_bench_flops(p.dtype, p.sizes), r.clock_sys_mhz, r.num_cus, r.total_gran, ops_per_cu_per_cycle)
        AS model_alu_us,
    -- Estimated microseconds for reading from memory.
    _model_mem_us(r.mem_read_bytes, r.clock_mem_mhz, mem_width, mem_eff) AS model_mem_read_us,
    -- Estimated microseconds for writing to memory.
    _model_mem_us(r.mem_write_bytes, r.clock_mem_mhz, mem_width, mem_eff) AS model_mem_write_us
FROM _bench_ranks AS k
JOIN raw_bench_results AS r ON r.file_id = k.file_id AND r.result_id = k.result_id
JOIN _bench_problems AS p ON p.file_id = k.file_id AND p.problem_id = k.problem_id;
