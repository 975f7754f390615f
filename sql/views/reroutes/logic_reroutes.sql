-- What gets another kernel although its entry is the same: `FROM logic_reroutes('old', 'new')`.
-- Grain: one row per tuned size that is rerouted, and per grid or nearest table whose space between the entries moved.
CREATE MACRO logic_reroutes(old_collection, new_collection) AS TABLE
WITH affected AS MATERIALIZED (FROM _affected_files(old_collection, new_collection))
SELECT
    path,  -- The new file, relative to its collection.
    line,  -- The line of the size's own entry in the new file.
    subject,  -- `size`, or `library` for the space between the entries.
    item,  -- The tuned size, or the words `space between the entries`.
    change,  -- Always `rerouted`.
    new_value,  -- For a library, an estimate of the share of its space that moved, in percent.
    unit,  -- `pct_of_space` for a library.
    detail,  -- The old and the new kernel. For a library, how the share was estimated, and examples.
    m,  -- Rows of the result.
    n,  -- Columns of the result.
    batch,  -- Batch count.
    k  -- The summed dimension.
FROM _logic_reroutes('affected');
