-- Whose header the merge takes. The header is all but the solutions and the size table, and it counts as one value.
-- The texts are what the raw tables do not have: the DefaultSolution, and any tree with its positions left out.
CREATE MACRO _three_way_header(base_text, our_text, their_text) AS TABLE
WITH named AS (
    SELECT file_id, string_agg(s.solution_id, ' ' ORDER BY r.reference_no) AS solution_ids
    FROM raw_logic_references AS r
    JOIN _three_way_solutions AS s USING (file_id, solution_position)
    GROUP BY file_id
),
headers AS (
    SELECT
        f.side,
        concat(
            l.layout, l.header, l.problem_type, r.solution_ids,
            CASE f.side WHEN 'base' THEN base_text WHEN 'ours' THEN our_text ELSE their_text END
        ) AS content
    FROM raw_logic_libraries AS l
    JOIN _three_way_sides AS f USING (file_id)
    LEFT JOIN named AS r USING (file_id)
)
SELECT
    _three_way_winner(
        max(content) FILTER (WHERE side = 'base'),
        max(content) FILTER (WHERE side = 'ours'),
        max(content) FILTER (WHERE side = 'theirs')
    ) AS winner
FROM headers;
