-- The ranges that hold each size. `range_attempts` has each size with each table, and `range_entries` is `_table_entries`.
--
-- To avoid comparing each size with each range, a range is indexed by the leading bytes that its two ends share. A size is
-- looked up once for each such length in its table. The range 0x1210 to 0x12ff has the key 0x12, and 8 open digits.
CREATE MACRO _ranges_around(range_attempts, range_entries) AS TABLE
WITH indexed AS MATERIALIZED (
    SELECT
        table_id, entry_id, box,
        list_transform(
            [1, 3, 5, 7], lambda low: (length(bin(xor(greatest(box[low], 0), box[low + 1]))) + 7) // 8 * 8
        ) AS open_digits
    FROM query_table(range_entries)
    WHERE method = 'range'
),
lookups AS MATERIALIZED (
    SELECT
        size_id, table_no, is_newer, table_id, m, n, batch, k, open_digits,
        [m >> open_digits[1], n >> open_digits[2], batch >> open_digits[3], k >> open_digits[4]] AS shared_digits
    FROM query_table(range_attempts)
    JOIN (SELECT DISTINCT table_id, open_digits FROM indexed) USING (table_id)
)
SELECT size_id, table_no, is_newer, entry_id
FROM lookups
JOIN (
    SELECT
        *, list_transform([1, 2, 3, 4], lambda side: greatest(box[2 * side - 1], 0) >> open_digits[side]) AS shared_digits
    FROM indexed
) USING (table_id, open_digits, shared_digits)
WHERE m >= box[1] AND (m <= box[2] OR box[2] = -1)
    AND n >= box[3] AND (n <= box[4] OR box[4] = -1)
    AND batch >= box[5] AND (batch <= box[6] OR box[6] = -1)
    AND k >= box[7] AND (k <= box[8] OR box[8] = -1);
