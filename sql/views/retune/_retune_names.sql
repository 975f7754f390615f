-- `logic_retune_names`, from the rows of `_retune_fits`.
CREATE MACRO _retune_names(name_fits) AS TABLE
WITH reported AS (
    SELECT * REPLACE (CASE WHEN positions IS NOT NULL THEN file_id END AS file_id)
    FROM query_table(name_fits)
    -- A name that fits in one logic file need not fit in the others.
    QUALIFY positions IS NOT NULL OR count(positions) OVER (PARTITION BY results_file_id, setup_id, solution_id) = 0
)
SELECT
    r.path AS results_path,
    min(n.line) AS line,
    n.name,
    l.path,
    n.solution_position,
    coalesce(len(n.positions), 0) AS fitting_solutions,
    CASE
        WHEN n.needs_device THEN 'unknown_device'
        WHEN n.refusal IS NOT NULL THEN 'refused'
        WHEN n.positions IS NULL THEN 'unknown'
        WHEN n.solution_position IS NULL THEN 'ambiguous'
        ELSE 'fits'
    END AS outcome,
    CASE
        WHEN n.refusal IS NOT NULL THEN n.refusal
        WHEN n.name IS NULL THEN 'a result does not name its solution'
        WHEN n.positions IS NULL THEN n.name || ' fits no solution'
        WHEN n.doubt IS NOT NULL THEN concat(n.name, ' fits solution ', n.positions[1], ', but ', n.doubt, '; it is not used')
        WHEN len(n.positions) > 1 THEN concat(
            n.name, ' fits the solutions ', array_to_string(n.positions, ', '), '; ',
            coalesce('it is used for ' || n.solution_position || ', which has exactly this name', 'it is not used')
        )
    END AS message
FROM reported AS n
JOIN raw_files AS r ON r.file_id = n.results_file_id
LEFT JOIN raw_files AS l ON l.file_id = n.file_id
GROUP BY r.path, n.name, l.path, n.solution_position, n.positions, n.needs_device, n.refusal, n.doubt;
