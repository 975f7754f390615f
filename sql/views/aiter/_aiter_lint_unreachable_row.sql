-- No look-up asks for this row's tokens, or it skips the row's tag.
CREATE VIEW _aiter_lint_unreachable_row AS
SELECT
    CASE WHEN tag = 'flydsl_fallback' THEN 'note' ELSE 'warning' END AS severity, false AS has_fix, file_id, line, key,
    'never chosen: ' || CASE
        WHEN tag = 'flydsl_fallback' THEN 'the look-up skips rows with the tag flydsl_fallback'
        WHEN tokens < 1 THEN 'the row is for ' || tokens || ' tokens'
        ELSE concat('a call with ', tokens, ' tokens looks for token ', _aiter_steps(padding, tokens, 0)[1].tokens)
    END AS message
FROM _aiter_rows
WHERE tokens < 1 OR (padding = 'moe' AND (tag = 'flydsl_fallback' OR _aiter_steps(padding, tokens, 0)[1].tokens <> tokens));
