-- For a header that does not give the width. No function has 65,536 ops, so bits 16 to 19 are used only where they
-- belong to the instance.
UPDATE raw_dumps AS d
SET op_bits = (
    SELECT CASE WHEN bool_or((task_id >> 16) & 15 <> 0) THEN 16 ELSE 20 END
    FROM raw_dump_tasks AS t
    WHERE t.file_id = d.file_id
)
WHERE file_id IN (SELECT unnest($each_file_id));

SELECT
    file_id,
    NULL,
    'warning',
    concat('this header does not say how many bits an op index has; using ', op_bits, ' bits (set it with --op-bits)')
FROM raw_dumps
SEMI JOIN (SELECT file_id FROM raw_dump_tasks WHERE task_id >= 65536) USING (file_id)
WHERE file_id IN (SELECT unnest($each_file_id));
