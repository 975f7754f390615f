-- The rows below one header of a wide CSV, as loaders/results/wide_results.py staged them: a result for each cell.
INSERT INTO raw_bench_results (
    file_id, result_id, line, problem_id, solution_id, per_cu, time_us, score, score_text, progress
)
WITH cells AS (
    SELECT
        first_result_id, line, problem_id, progress, flops,
        unnest(string_split(cells, ' ')) AS cell,
        unnest(range($width)) AS cell_no,
        unnest($solution_ids::BIGINT[]) AS solution_id
    FROM read_csv(
        $path, auto_detect = false, header = false, delim = ',', quote = '', escape = '', new_line = '\n',
        compression = 'none', hive_partitioning = false, max_line_size = $longest_line,
        columns = {
            first_result_id: 'BIGINT', line: 'BIGINT', problem_id: 'BIGINT', progress: 'VARCHAR', flops: 'DOUBLE',
            cells: 'VARCHAR'
        }
    )
)
SELECT
    $file_id, c.first_result_id + c.cell_no, c.line, c.problem_id, c.solution_id, $per_cu,
    CASE WHEN NOT $per_cu AND c.cell::DOUBLE > 0 THEN c.flops / c.cell::DOUBLE / 1000 END,
    c.cell::DOUBLE, c.cell, c.progress
FROM cells AS c;
