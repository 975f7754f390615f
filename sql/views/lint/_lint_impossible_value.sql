-- A size, a tile or a DepthU below 1. No real file has one, so it is most likely a slip in an edit.
CREATE VIEW _lint_impossible_value AS
WITH found AS (
    SELECT
        file_id, line, entry_no, solution_position,
        concat('the size ', _logic_size_text(m, n, batch, k, '', ''), ' has a number') AS subject
    FROM raw_logic_sizes WHERE least(m, n, batch, k) < 1
    UNION ALL
    SELECT
        file_id, line, NULL, solution_position,
        concat(
            'solution ', solution_position, ' has a ',
            CASE WHEN depth_u < 1 THEN 'DepthU' WHEN macro_tile_0 < 1 THEN 'MacroTile0' ELSE 'MacroTile1' END
        )
    FROM raw_logic_solutions WHERE least(depth_u, macro_tile_0, macro_tile_1) < 1
)
SELECT 'warning' AS severity, false AS has_fix, file_id, line, entry_no, solution_position,
    subject || ' below 1; correct it' AS message
FROM found;
