-- The name suggests a family, but AITER does not read the file where it lies.
CREATE VIEW _aiter_lint_outside_family AS
SELECT
    'note' AS severity, false AS has_fix, file_id, CAST(NULL AS BIGINT) AS line, CAST(NULL AS VARCHAR) AS key,
    'not compared with ' || named_family || ', because AITER reads further files only from model_configs/' AS message
FROM _aiter_tables
WHERE is_outside;
