-- What `verify` concludes about each dump that has loaded.
-- Grain: one row per (collection, path).
CREATE VIEW dump_verdicts AS
WITH found AS (
    SELECT
        collection, path,
        count(*) FILTER (WHERE severity = 'error') AS error_count,
        count(*) FILTER (WHERE severity = 'warning') AS warning_count
    FROM dump_findings
    GROUP BY collection, path
),
rules AS (
    SELECT collection, path, count(*) FILTER (WHERE checked) AS rules_checked, count(*) AS rule_count
    FROM dump_checks
    GROUP BY collection, path
),
gaps AS (
    SELECT
        file_id,
        string_agg(message, '; ' ORDER BY message) FILTER (WHERE kind <> 'note') AS reason,
        string_agg(message, '; ' ORDER BY message) FILTER (WHERE kind = 'note') AS note
    FROM _dump_gaps
    GROUP BY file_id
)
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    -- `pass`; `fail` if it has an error; `incomplete` if part of it is lost; `unreadable` if its last sync failed.
    CASE
        WHEN s.status = 'failed' THEN 'unreadable'
        WHEN g.reason IS NOT NULL THEN 'incomplete'
        WHEN f.error_count > 0 THEN 'fail'
        ELSE 'pass'
    END AS verdict,
    coalesce(f.error_count, 0) AS error_count,  -- The number of findings that fail the dump.
    coalesce(f.warning_count, 0) AS warning_count,  -- The number of findings that fail it only with `--strict`.
    r.rules_checked,  -- The number of rules that the dump has the data for.
    r.rule_count,  -- The number of all rules.
    g.reason,  -- Why the dump is incomplete; NULL if it is not.
    g.note,  -- What else may be lost, without changing the verdict.
    -- The number of rows that the rules need and that could not be read in full. `--strict` allows none.
    coalesce(u.row_count, 0) AS unread_row_count
FROM _dumps AS d
JOIN raw_files AS s ON s.file_id = d.file_id
JOIN rules AS r ON r.collection = d.collection AND r.path = d.path
LEFT JOIN found AS f ON f.collection = d.collection AND f.path = d.path
LEFT JOIN gaps AS g ON g.file_id = d.file_id
LEFT JOIN _dump_unread_counts AS u ON u.file_id = d.file_id;
