-- How the AITER tables of one collection differ from those of another: `FROM aiter_diff('old', 'new', 2)`.
-- Rows pair by family and key, so a row that only moves to another file of its family is not a change.
-- Grain: one row per key that differs.
CREATE MACRO aiter_diff(old_collection, new_collection, threshold_pct, min_us := 0) AS TABLE
WITH judged AS (
    SELECT
        coalesce(b.path, a.path) AS path, coalesce(b.line, a.line) AS line, family, match_key,
        a.time_us AS old_us, b.time_us AS new_us,
        coalesce(b.kernel_name, a.kernel_name) AS kernel_name,
        CASE
            WHEN a.line IS NULL THEN 'added'
            WHEN b.line IS NULL THEN 'removed'
            WHEN (a.time_us IS NULL) <> (b.time_us IS NULL) THEN 'incomparable'
            WHEN _moved(a.time_us, b.time_us, threshold_pct) AND round(abs(b.time_us - a.time_us), 6) >= min_us
                THEN CASE WHEN b.time_us < a.time_us THEN 'improved' ELSE 'regressed' END
            WHEN a.settings <> b.settings THEN 'changed'
        END AS change,
        a.settings AS old_settings, b.settings AS new_settings,
        CASE WHEN a.path <> b.path THEN 'was in ' || a.path END AS old_place
    FROM _aiter_keys(old_collection) AS a
    FULL JOIN _aiter_keys(new_collection) AS b USING (folder, family, match_key)
)
SELECT
    path,  -- The file, relative to its collection; for a removed key, the old file.
    line,  -- The line in the new file; for a removed key, the line in the old file.
    'key' AS subject,  -- What differs: always a `key`.
    match_key AS item,  -- The key, such as `gfx=gfx950 cu_num=256 M=16 N=64 K=4096`.
    change,  -- `added`, `removed`, `improved`, `regressed`, `incomparable`, or `changed` for another kernel or setting.
    old_us AS old_value,  -- The old time; NULL if it is not measured.
    new_us AS new_value,  -- The new time; NULL if it is not measured.
    'us' AS unit,  -- Always `us`, microseconds, so lower is better.
    _change_pct(old_us, new_us) AS change_pct,  -- The time's change in percent.
    nullif(concat_ws(
        '; ',
        CASE WHEN change = 'incomparable' THEN 'measured on one side only' END,
        CASE WHEN old_settings <> new_settings THEN concat_ws(
            ' -> ',
            coalesce(nullif(array_to_string(list_filter(old_settings, lambda s: NOT list_contains(new_settings, s)), ' '), ''), '0'),
            coalesce(nullif(array_to_string(list_filter(new_settings, lambda s: NOT list_contains(old_settings, s)), ' '), ''), '0')
        ) END,
        old_place
    ), '') AS detail,  -- The cells that differ, and the old file of a row that moved.
    family,  -- The tables that AITER reads as one, such as `bf16_tuned_gemm`.
    kernel_name  -- The new kernel; for a removed key, the old one.
FROM judged
WHERE change IS NOT NULL
UNION ALL BY NAME
SELECT fault AS path FROM _unknown_collections([old_collection, new_collection]);
