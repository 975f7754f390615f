-- Each file that a family's rules read, with a `stamp` that changes whenever its findings can.
-- Files that a rule compares share a stamp. So to bring findings up to date, the files with a new stamp are enough.
-- DuckDB only: its hash function.
CREATE VIEW _finding_stamps AS
WITH shared_uids AS (
    SELECT unnest(list(file_id)) AS file_id
    FROM raw_logic_solutions JOIN raw_files USING (file_id)
    WHERE uid IS NOT NULL
    GROUP BY collection, uid
    HAVING min(fingerprint) <> max(fingerprint)
),
read_files AS (
    SELECT
        file_id, collection, path, bytes,
        CASE
            WHEN kind = 'logic' OR (status = 'skipped' AND bytes = 0) THEN 'logic'
            WHEN kind IN ('aiter_table', 'aiter_untuned') THEN 'aiter'
            WHEN kind = 'dump' THEN 'dump'
        END AS family,
        -- One `hash` would only XOR its last value in, which `bit_xor` cancels between two files.
        hash(hash(file_id, status, sha256, options, synced_at)) AS own_stamp,
        -- The rule on empty files asks whether the collection has any logic file.
        kind = 'logic' AND file_id NOT IN (SELECT file_id FROM shared_uids)
            AND file_id <> arg_min(file_id, (bytes, path)) OVER (PARTITION BY collection, kind) AS stands_alone
    FROM raw_files
)
SELECT
    file_id, collection, path, family, coalesce(entry_count, 0) AS entry_count,
    bit_xor(own_stamp) OVER (PARTITION BY collection, family, CASE WHEN stands_alone THEN file_id END) AS stamp
FROM read_files
LEFT JOIN raw_logic_libraries USING (file_id)
WHERE family IS NOT NULL;
