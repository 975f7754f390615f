-- Solutions name another ISA than the file's architecture: gfx90a is [9, 0, 10]. A source kernel has [0, 0, 0].
-- Shipped files have this too, and they build. It shows that the kernels were tuned on another GPU.
-- DuckDB only: it formats numbers as text.
CREATE VIEW _lint_wrong_isa AS
WITH stated AS (
    SELECT
        s.file_id, s.line, s.solution_position, s.isa, l.arch,
        TRY_CAST(string_split(s.isa, 'x') AS BIGINT[]) AS numbers
    FROM raw_logic_solutions AS s
    JOIN raw_logic_libraries AS l ON l.file_id = s.file_id
    WHERE s.isa <> '0x0x0' AND regexp_matches(l.arch, '^gfx[1-9]')
)
SELECT 'warning' AS severity, false AS has_fix, file_id, min(line) AS line, NULL AS entry_no,
    min(solution_position) AS solution_position,
    concat(
        'ISA is [', replace(isa, 'x', ', '), '] here', ' and in ' || nullif(count(*) - 1, 0) || ' more of the solutions',
        ', but the file is for ', arch
    ) AS message
FROM stated
WHERE printf('gfx%d%d%x', numbers[1], numbers[2], numbers[3]) IS DISTINCT FROM regexp_extract(arch, '^gfx[0-9a-f]+')
GROUP BY file_id, isa, arch;
