-- Whose value a merge takes: `ours`, `theirs`, `both` if they agree, or `conflict`. NULL is a value that is absent.
CREATE MACRO _three_way_winner(base_value, our_value, their_value) AS
CASE
    WHEN our_value IS NOT DISTINCT FROM their_value THEN 'both'
    WHEN their_value IS NOT DISTINCT FROM base_value THEN 'ours'
    WHEN our_value IS NOT DISTINCT FROM base_value THEN 'theirs'
    ELSE 'conflict'
END;
