-- One part of a client log, as loaders/results/bench_log.py staged it: rows only, each behind its line number, and all with
-- the same number of commas. Quotes mean nothing here, so the sizes arrive in up to four pieces.

-- DuckDB takes any unsniffed CSV for 42 rows, and would build its hash tables from the rows instead of the names.
SET disabled_optimizers = 'join_order,build_side_probe_side';

-- One statement, because a temporary table for the rows would double the time.
WITH staged AS MATERIALIZED (
    SELECT
        line,
        coalesce(operation, '') AS operation,
        concat_ws(',', size0, size1, size2, size3) AS sizes,
        CASE WHEN $has_settings THEN concat(biastype, ',', factordim, ',', activationtype) ELSE '' END AS settings,
        coalesce(solution, '') AS solution,
        coalesce(validation, '') AS validation,
        timeus, gflops, problemprogress, tilespercu, totalgran, cugran, tile0gran, tile1gran,
        numcus, memreadbytes, memwritebytes, clocksys, clockmem
    FROM read_csv(
        $path, columns = $columns, auto_detect = false, header = false, delim = ',', quote = '', escape = '',
        new_line = '\n', null_padding = true, compression = 'none', hive_partitioning = false
    )
),
written_names AS (
    SELECT
        solution,
        trim(solution) AS name,
        nullif(regexp_extract(trim(solution), $type_pattern, 1), '') AS own_type,
        min(line) AS line
    FROM staged
    GROUP BY solution
),
names AS MATERIALIZED (
    SELECT
        w.solution,
        w.name,
        coalesce(known.solution_id, min(w.line) OVER (PARTITION BY w.name)) AS solution_id,
        known.solution_id IS NULL AS is_new,
        -- A custom kernel's name does not tell its type, yet it competes with the kernels around it.
        coalesce(
            w.own_type, $step_type, (SELECT min(own_type) FROM written_names HAVING min(own_type) = max(own_type))
        ) AS problem_type,
        dense_rank() OVER (ORDER BY w.own_type) AS type_no
    FROM written_names AS w
    LEFT JOIN raw_bench_solutions AS known ON known.file_id = $file_id AND coalesce(known.solution, '') = w.name
),
written_problems AS (
    SELECT
        r.operation, r.sizes, r.settings, s.type_no, min(r.line) AS line, arg_min(r.problemprogress, r.line) AS progress
    FROM staged AS r
    JOIN names AS s ON s.solution = r.solution
    GROUP BY r.operation, r.sizes, r.settings, s.type_no
),
tidied AS (
    SELECT
        w.*,
        t.problem_type,
        trim(w.operation) AS tidy_operation,
        replace(regexp_replace(w.sizes, '[" ]', '', 'g'), ';', ',') AS tidy_sizes,
        -- A setting that is off equals one that an older client does not log.
        nullif(concat_ws(
            ' ',
            'bias-type=' || nullif(nullif(trim(split_part(w.settings, ',', 1)), 'None'), ''),
            'factor-dim=' || nullif(nullif(trim(split_part(w.settings, ',', 2)), '0'), ''),
            'activation-type=' || nullif(nullif(trim(split_part(w.settings, ',', 3)), 'None'), '')
        ), '') AS tidy_settings
    FROM written_problems AS w
    JOIN (SELECT DISTINCT type_no, problem_type FROM names) AS t ON t.type_no = w.type_no
),
problems AS MATERIALIZED (
    SELECT
        t.*,
        coalesce(
            known.problem_id,
            min(t.line) OVER (PARTITION BY t.tidy_operation, t.tidy_sizes, t.tidy_settings, t.problem_type)
        ) AS problem_id
    FROM tidied AS t
    LEFT JOIN (
        FROM raw_bench_problems WHERE file_id = $file_id AND per_cu = $per_cu AND arch IS NOT DISTINCT FROM $arch
    ) AS known
        ON known.operation = t.tidy_operation
        AND known.sizes = t.tidy_sizes
        AND known.settings IS NOT DISTINCT FROM t.tidy_settings
        AND known.problem_type IS NOT DISTINCT FROM t.problem_type
),
new_solutions AS (
    INSERT INTO raw_bench_solutions
    SELECT DISTINCT $file_id, solution_id, nullif(name, '') FROM names WHERE is_new
),
new_problems AS (
    INSERT INTO raw_bench_problems (
        file_id, problem_id, line, problem_index, sizes, arch, per_cu, operation, problem_type, settings
    )
    SELECT
        $file_id, problem_id, line, TRY_CAST(regexp_extract(progress, '(\d+)/', 1) AS BIGINT), tidy_sizes, $arch,
        $per_cu, tidy_operation, problem_type, tidy_settings
    FROM problems
    WHERE problem_id = line
)
INSERT INTO raw_bench_results
SELECT
    $file_id,
    r.line,
    r.line,
    p.problem_id,
    s.solution_id,
    $per_cu,
    CASE WHEN r.validation IN ('PASSED', 'NO_CHECK') THEN r.validation ELSE upper(trim(r.validation)) END,
    TRY_CAST(r.timeus AS DOUBLE),
    TRY_CAST(r.gflops AS DOUBLE),
    r.timeus, r.gflops, r.problemprogress, r.tilespercu, r.totalgran, r.cugran, r.tile0gran, r.tile1gran,
    r.numcus, r.memreadbytes, r.memwritebytes, r.clocksys, r.clockmem
FROM staged AS r
JOIN names AS s ON s.solution = r.solution
JOIN problems AS p
    ON p.operation = r.operation AND p.sizes = r.sizes AND p.settings = r.settings AND p.type_no = s.type_no;

RESET disabled_optimizers;
