-- The patterns of `_column_role`. The loaders read them from this file, so each stands on one line.
CREATE MACRO _heading_pattern(name) AS
CASE name
    WHEN 'unit_in_brackets' THEN '[(\[]([nuμm]?s|%|[kmgt]i?b/s)[)\]]'
    WHEN 'unit_at_end' THEN '[\pZ_][num]s$'
    WHEN 'runtime_setting' THEN '^run_?time[ _]'
    WHEN 'measured_prefix' THEN '^(profiling[ _]average|micro ?bench)[ _]'
    WHEN 'measured_word' THEN '(^|[^a-z0-9])(duration|latency|time|cycles|ratio|miss|utili[sz]ation|bandwidth|bw|gbps|throughput|[gt]?flops|fops|memory[ _]bound)($|[^a-z0-9])'
END;
