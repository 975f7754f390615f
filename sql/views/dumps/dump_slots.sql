-- The runtime slots, with what their rows in slot_mapping.csv say, merged. The last row gives the role. The first
-- name cell is kept as it is, and later ones add the names that it lacks: `b; a` then `a;c; b` gives `b; a;a;c`.
-- Grain: one row per (collection, path, runtime_slot).
CREATE VIEW dump_slots AS
WITH last_roles AS (
    SELECT file_id, runtime_slot, upper(arg_max(role, line)) AS role
    FROM raw_dump_slot_mappings
    GROUP BY file_id, runtime_slot
),
pieces AS (
    SELECT
        file_id, runtime_slot, kind, name_no,
        line = min(line) OVER cells AS in_first_cell,
        CASE WHEN line = min(line) OVER cells THEN verbatim ELSE trimmed END AS name
    FROM raw_dump_slot_names
    WINDOW cells AS (PARTITION BY file_id, runtime_slot, kind)
),
counted AS (
    SELECT
        file_id, runtime_slot, kind, name_no, in_first_cell, name,
        row_number() OVER (PARTITION BY file_id, runtime_slot, kind, name ORDER BY name_no) AS occurrence
    FROM pieces
),
merged AS (
    SELECT file_id, runtime_slot, kind, string_agg(name, ';' ORDER BY name_no) AS joined
    FROM counted
    WHERE in_first_cell OR (occurrence = 1 AND name <> '')
    GROUP BY file_id, runtime_slot, kind
)
SELECT
    d.collection,  -- The synced folder that holds the dump.
    d.path,  -- The dump's folder, relative to its collection.
    r.runtime_slot,  -- The slot, as the other files number it.
    -- `INPUT`, `OUTPUT`, `INOUT` or `INTERNAL`.
    CASE WHEN r.role IN ('INPUT', 'OUTPUT', 'INOUT') THEN r.role ELSE 'INTERNAL' END AS role,
    t.joined AS tensor_names,  -- The tensors in the slot, joined by `;`; NULL if none is named.
    f.joined AS func_names  -- The functions that use the slot, joined by `;`; NULL if none is named.
FROM last_roles AS r
JOIN _dumps AS d ON d.file_id = r.file_id
LEFT JOIN merged AS t ON t.file_id = r.file_id AND t.runtime_slot = r.runtime_slot AND t.kind = 'tensor'
LEFT JOIN merged AS f ON f.file_id = r.file_id AND f.runtime_slot = r.runtime_slot AND f.kind = 'func';
