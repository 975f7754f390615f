-- One part of each client log, as loaders/results/bench_log.py staged it: rows only, each behind its line number, and all with
-- the same number of commas. Quotes mean nothing here, so the sizes arrive in up to four pieces.

-- DuckDB takes any unsniffed CSV for 42 rows, and would build its hash tables from the rows instead of the names.
SET disabled_optimizers = 'join_order,build_side_probe_side';

-- One statement, because a temporary table for the rows would double the time.
WITH logs AS (
    SELECT
        CAST(unnest(range(len($each_file_id))) AS INTEGER) AS log_no,
        unnest($each_file_id) AS file_id,
        unnest(CAST($each_arch AS VARCHAR[])) AS arch,
        unnest(CAST($each_step_type AS VARCHAR[])) AS step_type
),
staged AS MATERIALIZED (
    SELECT
        CAST(file_index AS INTEGER) AS log_no,
        line,
        coalesce(operation, '') AS operation,
        concat_ws(',', size0, size1, size2, size3) AS sizes,
        CASE WHEN $has_settings THEN concat(biastype, ',', factordim, ',', activationtype) ELSE '' END AS settings,
        coalesce(solution, '') AS solution,
        coalesce(validation, '') AS validation,
        timeus, gflops, problemprogress, tilespercu, totalgran, cugran, tile0gran, tile1gran,
        numcus, memreadbytes, memwritebytes, clocksys, clockmem
    FROM read_csv(
        $each_path, columns = $columns, auto_detect = false, header = false, delim = ',', quote = '', escape = '',
        new_line = '\n', null_padding = true, compression = 'none', hive_partitioning = false
    )
),
written_names AS (
    SELECT
        log_no,
        solution,
        trim(solution) AS name,
        nullif(regexp_extract(trim(solution), $type_pattern, 1), '') AS own_type,
        min(line) AS line
    FROM staged
    GROUP BY log_no, solution
),
names AS MATERIALIZED (
    SELECT
        w.log_no,
        l.file_id,
        w.solution,
        w.name,
        coalesce(known.solution_id, min(w.line) OVER (PARTITION BY w.log_no, w.name)) AS solution_id,
        known.solution_id IS NULL AS is_new,
        -- A custom kernel's name does not tell its type, yet it competes with the kernels around it.
        coalesce(
            w.own_type,
            l.step_type,
            CASE WHEN min(w.own_type) OVER its_log = max(w.own_type) OVER its_log THEN min(w.own_type) OVER its_log END
        ) AS problem_type,
        dense_rank() OVER (ORDER BY w.log_no, w.own_type) AS type_no  -- It stands for the log too.
    FROM written_names AS w
    JOIN logs AS l ON l.log_no = w.log_no
    LEFT JOIN (FROM raw_bench_solutions WHERE file_id IN (SELECT unnest($each_file_id))) AS known
        ON known.file_id = l.file_id AND coalesce(known.solution, '') = w.name
    WINDOW its_log AS (PARTITION BY w.log_no)
),
written_problems AS (
    SELECT
        r.operation, r.sizes, r.settings, s.type_no, min(r.line) AS line, arg_min(r.problemprogress, r.line) AS progress
    FROM staged AS r
    JOIN names AS s ON s.log_no = r.log_no AND s.solution = r.solution
    GROUP BY r.operation, r.sizes, r.settings, s.type_no
),
tidied AS (
    SELECT
        w.*,
        l.file_id,
        l.arch,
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
    JOIN (SELECT DISTINCT log_no, type_no, problem_type FROM names) AS t ON t.type_no = w.type_no
    JOIN logs AS l ON l.log_no = t.log_no
),
problems AS MATERIALIZED (
    SELECT
        t.*,
        coalesce(
            known.problem_id,
            min(t.line) OVER (PARTITION BY t.file_id, t.tidy_operation, t.tidy_sizes, t.tidy_settings, t.problem_type)
        ) AS problem_id
    FROM tidied AS t
    LEFT JOIN (FROM raw_bench_problems WHERE file_id IN (SELECT unnest($each_file_id)) AND per_cu = $per_cu) AS known
        ON known.file_id = t.file_id
        AND known.arch IS NOT DISTINCT FROM t.arch
        AND known.operation = t.tidy_operation
        AND known.sizes = t.tidy_sizes
        AND known.settings IS NOT DISTINCT FROM t.tidy_settings
        AND known.problem_type IS NOT DISTINCT FROM t.problem_type
),
new_solutions AS (
    INSERT INTO raw_bench_solutions
    SELECT DISTINCT file_id, solution_id, nullif(name, '') FROM names WHERE is_new
),
new_problems AS (
    INSERT INTO raw_bench_problems (
        file_id, problem_id, line, problem_index, sizes, arch, per_cu, operation, problem_type, settings
    )
    SELECT
        file_id, problem_id, line, TRY_CAST(regexp_extract(progress, '(\d+)/', 1) AS BIGINT), tidy_sizes, arch,
        $per_cu, tidy_operation, problem_type, tidy_settings
    FROM problems
    WHERE problem_id = line
)
INSERT INTO raw_bench_results
SELECT
    s.file_id,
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
JOIN names AS s ON s.log_no = r.log_no AND s.solution = r.solution
JOIN problems AS p
    ON p.operation = r.operation AND p.sizes = r.sizes AND p.settings = r.settings AND p.type_no = s.type_no;

RESET disabled_optimizers;
