-- AITER stops with an error if two rows of a family have one key.
CREATE VIEW _aiter_lint_duplicate_key AS
SELECT
    'defect' AS severity, has_fix, file_id, line, key,
    concat(
        'the key is also in line ', kept_line, ' of ', kept_path, ', which ',
        CASE
            WHEN NOT has_fix THEN 'cannot be compared with this row, because this table has no column us'
            WHEN kept_time_us < time_us THEN concat('is faster: ', kept_time_us, ' us against ', time_us)
            WHEN time_us IS NULL AND kept_time_us IS NOT NULL THEN 'is measured'
            ELSE 'comes first'
        END
    ) AS message
FROM _aiter_duplicates;
