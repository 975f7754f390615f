-- The repeated entries that a fix must keep. A call with a larger m, but the n and k of an entry, meets the entries of a
-- Euclidean table from the lowest score upwards, and takes the first. Without a kernel's lowest entry, such a call would
-- go to any other kernel that has a score between that kernel's lowest and its best.
CREATE VIEW _logic_deciding_repeats AS
WITH kernels AS (
    SELECT
        file_id, m, n, k, fingerprint, entry_no,
        coalesce(sort_score, 0) AS score,
        max(coalesce(sort_score, 0)) OVER (PARTITION BY file_id, size, fingerprint) AS best_score,
        row_number() OVER (PARTITION BY file_id, size, fingerprint ORDER BY coalesce(sort_score, 0), entry_no) AS place
    FROM _logic_shared_sizes
    WHERE file_id IN (SELECT file_id FROM raw_logic_libraries WHERE library_type = 'Euclidean')
)
SELECT r.file_id, r.entry_no
FROM kernels AS r
SEMI JOIN _logic_entries AS e
    ON e.file_id = r.file_id AND e.m = r.m AND e.n = r.n AND e.k = r.k AND e.fingerprint <> r.fingerprint
    AND coalesce(e.sort_score, 0) BETWEEN r.score AND r.best_score
WHERE r.place = 1 AND r.score < r.best_score;
