-- Each distinct entry request that names a logic file, with the entry that it changes.
-- `entry_no` is NULL if no entry fits, or if several do.
-- DuckDB only: Spark would lose the order of a list.
CREATE VIEW _entry_edits AS
SELECT
    f.file_id, r.collection, r.path, r.m, r.n, r.batch, r.k, r.solution_position,
    r.entry_no AS given_entry_no,
    list(DISTINCT e.entry_no ORDER BY e.entry_no) FILTER (WHERE e.entry_no IS NOT NULL) AS fitting_entries,
    CASE WHEN min(e.entry_no) = max(e.entry_no) THEN min(e.entry_no) END AS entry_no,
    r.score AS given_score,
    coalesce(r.score, min(e.score), 0) AS score
FROM entry_requests AS r
JOIN raw_files AS f ON f.collection = r.collection AND f.path = r.path
JOIN raw_logic_libraries AS l ON l.file_id = f.file_id
LEFT JOIN raw_logic_sizes AS e
    ON e.file_id = f.file_id AND e.m = r.m AND e.n = r.n AND e.batch = r.batch AND e.k = r.k
    AND (r.entry_no IS NULL OR r.entry_no = e.entry_no)
GROUP BY f.file_id, r.collection, r.path, r.m, r.n, r.batch, r.k, r.solution_position, r.entry_no, r.score;
