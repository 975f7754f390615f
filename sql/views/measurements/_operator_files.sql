-- The operator files that answer for their operator. A copy such as `MatMulV2_old.csv` does not, if `MatMulV2.csv`
-- lies beside it. A file also answers for an operator that has exactly its name, such as `Fused_2`.
CREATE VIEW _operator_files AS
WITH named AS (
    SELECT
        f.file_id, f.collection, f.path, s.operator,
        regexp_replace(f.path, '[^/]*$', '') AS folder,
        regexp_extract(f.path, '(?i)([^/]*?)(\.[a-z]+)?(\.gz)?$', 1) AS stem
    FROM raw_sheets AS s
    JOIN raw_files AS f ON f.file_id = s.file_id
    WHERE s.operator IS NOT NULL
)
SELECT file_id, collection, path, folder, operator, _operator_family(operator) AS family
FROM named
QUALIFY stem = operator OR NOT bool_or(stem = operator) OVER (PARTITION BY collection, folder, operator)
UNION ALL
SELECT file_id, collection, path, folder, stem AS operator, stem AS family
FROM named
WHERE stem <> operator AND stem IN (SELECT type FROM raw_trace_kernels);
