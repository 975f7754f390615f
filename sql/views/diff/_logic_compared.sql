-- Has a row if `logic_diff` can compare anything: two entries of one size, or two libraries without a table.
CREATE MACRO _logic_compared(old_collection, new_collection) AS TABLE
WITH paired AS MATERIALIZED (
    FROM _logic_file_pairs(old_collection, new_collection) WHERE mismatch IS NULL
),
listed AS (
    SELECT file_id, m, n, batch, k, score FROM raw_logic_sizes
    UNION ALL
    SELECT file_id, m_min, n_min, batch_min, k_min, score FROM raw_logic_ranges
)
SELECT p.new_path AS path
FROM paired AS p
JOIN listed AS a ON a.file_id = p.old_file_id
JOIN listed AS b ON b.file_id = p.new_file_id AND b.m = a.m AND b.n = a.n AND b.batch = a.batch AND b.k = a.k
WHERE p.same_unit OR a.score = b.score OR a.score = 0 OR b.score = 0
UNION ALL
SELECT p.new_path
FROM paired AS p
JOIN raw_logic_libraries AS a ON a.file_id = p.old_file_id
JOIN raw_logic_libraries AS b ON b.file_id = p.new_file_id
WHERE coalesce(a.entry_count, 0) = 0 AND coalesce(b.entry_count, 0) = 0;
