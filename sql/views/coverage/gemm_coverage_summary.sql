-- How much of each size list is tuned: the summary that `warehouse coverage` prints.
-- Grain: one row per (collection, path, logic_collection, arch, cu_count).
-- DuckDB only: it sums up `gemm_coverage`, which is published as data too.
CREATE VIEW gemm_coverage_summary AS
SELECT
    collection,  -- The synced folder that holds the size list.
    path,  -- The size list, relative to its collection.
    logic_collection,  -- The collection of logic files that was searched.
    arch,  -- GPU architecture, such as gfx942.
    cu_count,  -- Compute units, for the files of one such variant; NULL for the architecture's general files.
    count(*) AS problems,  -- The number of distinct GEMMs in the size list.
    count(*) FILTER (c.covered) AS covered,  -- The number of GEMMs that have an entry of exactly their size.
    count(*) FILTER (libraries = 0) AS without_library,  -- The number of GEMMs whose transposes and types have no library.
    -- The work (calls times FLOPs) of the covered GEMMs, as a percentage of the work of the whole list.
    round(coalesce(100 * sum(total_flops) FILTER (c.covered) / nullif(sum(total_flops), 0), 0), 9) AS covered_work_pct
FROM gemm_coverage AS c
GROUP BY collection, path, logic_collection, arch, cu_count;
