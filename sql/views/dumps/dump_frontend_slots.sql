-- The runtime slot of each frontend slot. Of repeated rows, the last counts.
-- Grain: one row per (collection, path, frontend_slot).
CREATE VIEW dump_frontend_slots AS
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    m.frontend_slot,  -- The slot as the program numbers it.
    arg_max(m.runtime_slot, m.line) AS runtime_slot  -- The slot as the runtime numbers it; see `dump_slots`.
FROM raw_dump_slot_mappings AS m
JOIN _dumps AS d ON d.file_id = m.file_id
GROUP BY d.collection, d.path, m.frontend_slot;
