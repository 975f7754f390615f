-- `base` for the usual eight columns, `measurement` by a whole word or a unit, and `case` for all others.
-- `aic_mac_ratio`, `Wait(us)` and `TotalTime` are measurements; `Runtime block_size` and `Operation` are not.
CREATE MACRO _column_role(heading) AS
CASE
    WHEN _column_key(heading) IN (
        'opstate', 'acceleratorcore', 'inputshapes', 'inputdatatypes', 'inputformats',
        'outputshapes', 'outputdatatypes', 'outputformats'
    ) THEN 'base'
    WHEN regexp_matches(_column_key(heading), _heading_pattern('unit_in_brackets'))
        OR regexp_matches(lower(heading), _heading_pattern('unit_at_end')) THEN 'measurement'
    WHEN regexp_matches(lower(heading), _heading_pattern('runtime_setting')) THEN 'case'
    WHEN regexp_matches(
        lower(regexp_replace(heading, '([a-z])([A-Z][a-z])', '\1 \2', 'g')),
        _heading_pattern('measured_prefix') || '|' || _heading_pattern('measured_word')
    ) THEN 'measurement'
    ELSE 'case'
END;
