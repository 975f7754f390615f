-- How much of each size list is tuned: the summary that `warehouse coverage` prints.
-- Grain: one row per (collection, path, logic_collection, arch, cu_count, is_apu, device_id).
-- DuckDB only: it sums up `gemm_coverage`, which is published as data too.
CREATE VIEW gemm_coverage_summary AS
SELECT
    collection,  -- The synced folder that holds the size list.
    path,  -- The size list, relative to its collection.
    logic_collection,  -- The collection of logic files that was searched.
    arch,  -- GPU architecture, such as gfx942.
    cu_count,  -- Compute units, for the files of one such variant; NULL for the architecture's general files.
    count(*) AS problems,  -- The number of distinct GEMMs in the size list.
    count(*) FILTER (c.covered) AS covered,  -- The number of GEMMs that are tuned.
    count(*) FILTER (libraries = 0) AS without_library,  -- The number of GEMMs that reach none of the device's own tables.
    -- The work of the covered GEMMs (their measured time, or else calls times FLOPs), as a percentage of the whole list's.
    round(coalesce(
        100 * sum(coalesce(time_us, total_flops)) FILTER (c.covered) / nullif(sum(coalesce(time_us, total_flops)), 0), 0
    ), 9) AS covered_work_pct,
    is_apu,  -- Whether the device is an APU; NULL for a device that no file with IsAPU matches.
    device_id  -- The device id, such as 75a3; NULL for any device that has no files of its own.
FROM gemm_coverage AS c
GROUP BY collection, path, logic_collection, arch, cu_count, is_apu, device_id;
