-- The ranges that hold each size. `range_attempts` has each size with each table, and `range_entries` is `_table_entries`.
--
-- A size must not meet every range. So a range is filed under the binary digits that both ends of each side share, and a
-- size is looked up once for each length of digits that its table has. The range 40 to 47 is filed under 101, for 101xxx.
CREATE MACRO _ranges_around(range_attempts, range_entries) AS TABLE
WITH filed AS MATERIALIZED (
    SELECT
        table_id, entry_id, box,
        list_transform([1, 3, 5, 7], lambda low: length(bin(xor(box[low], box[low + 1])))) AS open_digits
    FROM query_table(range_entries)
    WHERE method = 'range'
),
lookups AS MATERIALIZED (
    SELECT
        size_id, table_no, is_newer, table_id, m, n, batch, k, open_digits,
        [m >> open_digits[1], n >> open_digits[2], batch >> open_digits[3], k >> open_digits[4]] AS shared_digits
    FROM query_table(range_attempts)
    JOIN (SELECT DISTINCT table_id, open_digits FROM filed) USING (table_id)
)
SELECT size_id, table_no, is_newer, entry_id
FROM lookups
JOIN (
    SELECT *, list_transform([1, 2, 3, 4], lambda side: box[2 * side - 1] >> open_digits[side]) AS shared_digits FROM filed
) USING (table_id, open_digits, shared_digits)
WHERE m >= box[1] AND (m <= box[2] OR box[2] = -1)
    AND n >= box[3] AND (n <= box[4] OR box[4] = -1)
    AND batch >= box[5] AND (batch <= box[6] OR box[6] = -1)
    AND k >= box[7] AND (k <= box[8] OR box[8] = -1);
