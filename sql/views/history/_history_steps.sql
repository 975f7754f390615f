-- The two versions that each change of a logic file compares. A version that does not load is skipped, so the next
-- one is compared with the last good one. Git finds renames by similar text; one that changes the architecture,
-- the transposes or the data type is a removal and an addition here.
CREATE VIEW _history_steps AS
WITH versions AS (
    SELECT b.blob, b.blob_id, l.library FROM raw_history_blobs AS b JOIN raw_history_libraries AS l USING (blob_id)
),
joined AS (
    SELECT
        c.repository, c.commit, c.commit_no, c.date, c.author, c.subject, c.old_path, c.path,
        a.blob_id AS old_id, b.blob_id AS new_id,
        coalesce(c.old_path <> c.path AND a.library <> b.library, false) AS is_split
    FROM raw_history_changes AS c
    LEFT JOIN versions AS a ON a.blob = c.base_blob
    LEFT JOIN versions AS b ON b.blob = c.blob
    WHERE c.blob IS NULL OR b.blob IS NOT NULL
)
SELECT
    repository, commit, commit_no, date, author, subject, path,
    CASE WHEN NOT is_split THEN nullif(old_path, path) END AS old_path,
    CASE WHEN NOT is_split THEN old_id END AS old_id,
    new_id
FROM joined
UNION ALL
SELECT repository, commit, commit_no, date, author, subject, old_path, NULL, old_id, NULL FROM joined WHERE is_split;
