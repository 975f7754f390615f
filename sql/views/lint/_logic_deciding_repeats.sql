-- The repeated entries that a fix must keep. A call with a larger m, but the n and k of an entry, meets the entries of a
-- Euclidean table from the lowest score upwards, and takes the first. Without a kernel's lowest entry, such a call would
-- go to any other kernel that has a score between that kernel's lowest and its best.
CREATE VIEW _logic_deciding_repeats AS
WITH pooled AS (SELECT file_id, pool FROM _selection_files WHERE method = 'nearest'),
kernels AS (
    SELECT
        pool, file_id, m, n, k, fingerprint, entry_no,
        coalesce(sort_score, 0) AS score,
        max(coalesce(sort_score, 0)) OVER (PARTITION BY file_id, size, fingerprint) AS best_score,
        row_number() OVER (PARTITION BY file_id, size, fingerprint ORDER BY coalesce(sort_score, 0), entry_no) AS place
    FROM _logic_shared_sizes JOIN pooled USING (file_id)
)
SELECT r.file_id, r.entry_no
FROM kernels AS r
SEMI JOIN (SELECT pool, m, n, k, fingerprint, sort_score FROM _logic_entries JOIN pooled USING (file_id)) AS e
    ON e.pool = r.pool AND e.m = r.m AND e.n = r.n AND e.k = r.k AND e.fingerprint <> r.fingerprint
    AND coalesce(e.sort_score, 0) BETWEEN r.score AND r.best_score
WHERE r.place = 1 AND r.score < r.best_score;
