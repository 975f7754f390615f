-- How the logic files of one collection differ from those of another: `FROM logic_diff('old', 'new', 2)`.
-- Grain: one row per library, key of a header, size or solution, and its change. A library that only one side has is one row.
CREATE MACRO logic_diff(old_collection, new_collection, threshold_pct) AS TABLE
SELECT
    path,  -- The file, relative to its collection; the old one if there is no new one.
    line,  -- The line in the new file; in the old file for what was removed.
    subject,  -- `library`, `header`, `size` or `solution`.
    item,  -- The library, key of the header, size or solution that differs.
    change,  -- `added`, `removed`, `improved`, `regressed`, `changed` (neither better nor worse), `incomparable` or `rerouted`.
    old_value,  -- The best score in the old file.
    new_value,  -- The best score in the new file; for a rerouted library, the share of its space that moved.
    unit,  -- The unit of the values; NULL if it is unknown, or not the same for both.
    change_pct,  -- The change of the score, in percent.
    detail,  -- Why two things are not compared, the parameters that changed, or the old and the new kernel.
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k  -- The summed dimension.
FROM (
    FROM _logic_changes(old_collection, new_collection, threshold_pct)
    UNION ALL BY NAME
    FROM logic_reroutes(old_collection, new_collection)
);
