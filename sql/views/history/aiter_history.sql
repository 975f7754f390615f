-- What each git commit did to each key of an AITER table. The command `history` reads the commits.
-- Grain: one row per (repository, commit, path, key).
-- If a file has a key twice, the faster row counts.
-- DuckDB only: keys are built from lists.
CREATE VIEW aiter_history AS
SELECT
    o.collection,  -- The innermost synced collection whose folder holds the file; NULL if there is none.
    h.repository,  -- The top folder of the git repository.
    h.commit,  -- The commit's full hash.
    h.commit_no,  -- The commit's place in the line of first parents; the oldest is 1.
    h.date,  -- When it was committed, in UTC.
    h.author,  -- The name of the commit's author.
    h.subject,  -- The first line of the commit's message.
    h.path,  -- The tuned table, from the top of the repository.
    h.old_path,  -- The file's earlier path, if this commit renamed it.
    h.line,  -- The row's line after the commit; NULL if it was removed.
    h.key,  -- The key, such as `gfx=gfx950 cu_num=256 M=16 N=64 K=4096`.
    h.change,  -- `added`, `removed`, `retuned` (the kernel or a setting differs) or `rescored` (only the time does).
    h.kernel_name,  -- The kernel after the commit; for a removed key, the one that it had.
    h.time_us,  -- The time after the commit; for a removed key, the one that it had. NULL if it is not measured.
    h.old_kernel_name,  -- The kernel before the commit; NULL for an added key.
    h.old_time_us  -- The time before the commit; NULL for an added key, or if it was not measured.
FROM _aiter_history(CAST([] AS VARCHAR[])) AS h
LEFT JOIN _history_owners AS o ON o.repository = h.repository AND o.path = h.path;
