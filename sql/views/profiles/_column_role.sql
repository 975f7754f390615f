-- `base` for the usual eight columns, `measurement` by a whole word or a unit, and `case` for all others.
-- `aic_mac_ratio`, `Wait(us)` and `TotalTime` are measurements; `Runtime block_size` and `Operation` are not.
CREATE MACRO _column_role(heading) AS
CASE
    WHEN _column_key(heading) IN (
        'opstate', 'acceleratorcore', 'inputshapes', 'inputdatatypes', 'inputformats',
        'outputshapes', 'outputdatatypes', 'outputformats'
    ) THEN 'base'
    WHEN regexp_matches(_column_key(heading), '[(\[]([nuμm]?s|%|[kmgt]i?b/s)[)\]]')
        OR regexp_matches(lower(heading), '[\pZ_][num]s$') THEN 'measurement'
    WHEN regexp_matches(lower(heading), '^run_?time[ _]') THEN 'case'
    WHEN regexp_matches(
        lower(regexp_replace(heading, '([a-z])([A-Z][a-z])', '\1 \2', 'g')),
        '^(profiling[ _]average|micro ?bench)[ _]|(^|[^a-z0-9])(duration|latency|time|cycles|ratio|miss|utili[sz]ation'
        || '|bandwidth|bw|gbps|throughput|[gt]?flops|fops|memory[ _]bound)($|[^a-z0-9])'
    ) THEN 'measurement'
    ELSE 'case'
END;
