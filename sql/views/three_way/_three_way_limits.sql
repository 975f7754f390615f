-- `is_mergeable` is false if a file's solutions cannot be renumbered. `is_renumbered` says that a position of the base
-- means another solution on one side, so that a merge of lines could give a size the wrong kernel.
-- DuckDB only: it serves one command.
CREATE VIEW _three_way_limits AS
SELECT
    NOT EXISTS (SELECT 1 FROM _three_way_sides ANTI JOIN _logic_fixable_files USING (file_id)) AS is_mergeable,
    EXISTS (
        SELECT 1
        FROM _three_way_solutions AS a
        JOIN _three_way_solutions AS b USING (solution_id, is_first)
        WHERE is_first AND a.solution_position <> b.solution_position
    ) AS is_renumbered;
