-- A MoE look-up takes the first row of a shape, whatever its activation or tag.
CREATE VIEW _aiter_lint_shadowed_row AS
SELECT
    'warning' AS severity, false AS has_fix, file_id, line, key,
    concat(
        'never chosen: line ', first_line, ' of ', first_path, ' comes first, and the look-up ignores ',
        CASE WHEN act_type <> first_act_type THEN 'act_type' ELSE '_tag' END
    ) AS message
FROM _aiter_entries
WHERE padding = 'moe' AND turn > 1;
