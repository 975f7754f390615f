-- For a header that does not give the width. No function has 65,536 ops, so bits 16 to 19 are used only where they
-- belong to the instance.
UPDATE raw_dumps
SET op_bits = (
    SELECT CASE WHEN bool_or((task_id >> 16) & 15 <> 0) THEN 16 ELSE 20 END
    FROM raw_dump_tasks
    WHERE file_id = $file_id
)
WHERE file_id = $file_id;

SELECT
    NULL,
    'warning',
    concat('this header does not say how many bits an op index has; using ', op_bits, ' bits (set it with --op-bits)')
FROM raw_dumps
WHERE file_id = $file_id AND EXISTS (SELECT 1 FROM raw_dump_tasks WHERE file_id = $file_id AND task_id >= 65536);
