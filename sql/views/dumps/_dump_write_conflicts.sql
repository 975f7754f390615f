-- rule_cell_write_conflict, last step: the cells with two writers that race, because no path of successors leads from
-- either to the other. The writers of a cell are a `team`, and a `walk` lists the tasks that one task leads to.
--
--     1 -> 2 -> 4    Team [1, 2, 4] has no gap, so the second step dropped it.
--     1 -> 3         Team [1, 2, 3] has the gap (2, 3). Neither walk reaches the other task: 2 and 3 race.
--     6 -> 5         Team [5, 6, 7] has the gap (5, 6), but the walk from 6 reaches 5. So the team is `undecided`,
--     6 -> 7         and we walk from every writer: 5 and 7 race.
--
-- First we walk only from the ends of gaps, which finds nearly every race. Only undecided teams compare all pairs.
CREATE VIEW _dump_write_conflicts AS
WITH RECURSIVE reused_slots AS (
    SELECT file_id, seq_no, slot
    FROM raw_dump_edges JOIN _dump_edge_sequences USING (file_id, producer_task_id, consumer_task_id)
    WHERE contains(lower(stitch_kind), 'reuse')
),
suspects AS MATERIALIZED (
    SELECT
        c.file_id, c.seq_no, c.slot, c.cell, c.appearance, c.line, c.task_ids, c.gap_starts, c.gap_ends,
        -- Cells with the same writers are judged once.
        min(c.appearance) OVER (PARTITION BY c.file_id, c.seq_no, c.task_ids) AS team
    FROM _dump_unchained_cells AS c
    ANTI JOIN reused_slots AS r ON r.file_id = c.file_id AND r.seq_no = c.seq_no AND r.slot = c.slot
),
gaps AS MATERIALIZED (
    SELECT file_id, seq_no, team, unnest(gap_starts) AS task_id, unnest(gap_ends) AS other_task_id
    FROM suspects
    WHERE appearance = team
),
members AS MATERIALIZED (
    SELECT file_id, seq_no, team, len(task_ids) AS team_size, task_ids[-1] AS last_member, unnest(task_ids) AS task_id
    FROM suspects
    WHERE appearance = team
),
-- Of a task's repeated rows, the last counts.
last_rows AS (
    SELECT file_id, max(line) AS line
    FROM raw_dump_tasks SEMI JOIN suspects USING (file_id, seq_no)
    GROUP BY file_id, seq_no, task_id
),
steps AS MATERIALIZED (
    SELECT file_id, seq_no, task_id, unnest(successors) AS successor
    FROM raw_dump_tasks SEMI JOIN last_rows USING (file_id, line)
),
-- A walk stops at its `horizon`: the end of the last instance that has a writer or leads back to an earlier instance.
turning_points AS (
    SELECT s.file_id, s.seq_no, max(s.task_id) AS task_id
    FROM steps AS s
    JOIN raw_dumps AS d ON d.file_id = s.file_id
    WHERE s.successor >> d.op_bits < s.task_id >> d.op_bits
    GROUP BY s.file_id, s.seq_no
),
origins AS MATERIALIZED (
    SELECT
        m.file_id, m.seq_no, m.task_id,
        max(greatest(m.last_member, p.task_id) | ((CAST(1 AS BIGINT) << d.op_bits) - 1)) AS horizon
    FROM members AS m
    JOIN raw_dumps AS d ON d.file_id = m.file_id
    LEFT JOIN turning_points AS p ON p.file_id = m.file_id AND p.seq_no = m.seq_no
    GROUP BY m.file_id, m.seq_no, m.task_id
),
-- UNION drops what was reached before, which ends a walk on a cycle.
reached_from_gaps AS (
    SELECT file_id, seq_no, task_id AS origin, horizon, task_id
    FROM origins
    SEMI JOIN (SELECT file_id, seq_no, unnest([task_id, other_task_id]) AS task_id FROM gaps)
        USING (file_id, seq_no, task_id)
    UNION
    SELECT r.file_id, r.seq_no, r.origin, r.horizon, s.successor
    FROM reached_from_gaps AS r
    JOIN steps AS s ON s.file_id = r.file_id AND s.seq_no = r.seq_no AND s.task_id = r.task_id
    WHERE s.successor <= r.horizon
),
neighbour_races AS MATERIALIZED (
    SELECT g.file_id, g.team, min(g.task_id) AS task_id, min(g.other_task_id) AS other_task_id
    FROM gaps AS g
    ANTI JOIN reached_from_gaps AS r
        ON r.file_id = g.file_id AND r.seq_no = g.seq_no
        AND least(r.origin, r.task_id) = g.task_id AND greatest(r.origin, r.task_id) = g.other_task_id
    GROUP BY g.file_id, g.team
),
undecided AS MATERIALIZED (
    SELECT file_id, seq_no, team, team_size, task_id
    FROM members
    ANTI JOIN neighbour_races USING (file_id, team)
),
reached AS (
    SELECT file_id, seq_no, task_id AS origin, horizon, task_id
    FROM origins
    SEMI JOIN undecided USING (file_id, seq_no, task_id)
    UNION
    SELECT r.file_id, r.seq_no, r.origin, r.horizon, s.successor
    FROM reached AS r
    JOIN steps AS s ON s.file_id = r.file_id AND s.seq_no = r.seq_no AND s.task_id = r.task_id
    WHERE s.successor <= r.horizon
),
reached_by_team AS MATERIALIZED (
    SELECT r.file_id, m.team, r.origin, r.task_id
    FROM reached AS r
    JOIN undecided AS m ON m.file_id = r.file_id AND m.seq_no = r.seq_no AND m.task_id = r.origin
    SEMI JOIN undecided AS w ON w.file_id = r.file_id AND w.seq_no = r.seq_no AND w.task_id = r.task_id
),
-- Each writer with every one that is before or after it, and with itself.
ordered_pairs AS MATERIALIZED (
    SELECT DISTINCT r.file_id, r.team, unnest([r.origin, r.task_id]) AS task_id, unnest([r.task_id, r.origin]) AS other
    FROM reached_by_team AS r
    SEMI JOIN members AS m ON m.file_id = r.file_id AND m.team = r.team AND m.task_id = r.task_id
),
-- A writer that is ordered with fewer tasks than its team has is in a race. The lowest such pair is reported.
first_racers AS (
    SELECT m.file_id, m.team, min(m.task_id) AS task_id
    FROM members AS m
    JOIN (SELECT file_id, team, task_id, count(*) AS ordered FROM ordered_pairs GROUP BY file_id, team, task_id) AS p
        ON p.file_id = m.file_id AND p.team = m.team AND p.task_id = m.task_id
    WHERE p.ordered < m.team_size
    GROUP BY m.file_id, m.team
),
first_races AS (
    SELECT r.file_id, r.team, r.task_id, min(m.task_id) AS other_task_id
    FROM first_racers AS r
    JOIN members AS m ON m.file_id = r.file_id AND m.team = r.team
    ANTI JOIN ordered_pairs AS p
        ON p.file_id = r.file_id AND p.team = r.team AND p.task_id = r.task_id AND p.other = m.task_id
    GROUP BY r.file_id, r.team, r.task_id
    UNION ALL
    SELECT file_id, team, task_id, other_task_id
    FROM neighbour_races
)
SELECT
    c.file_id, c.appearance, c.line, c.seq_no, c.slot, c.cell, r.task_id, r.other_task_id,
    len(c.task_ids) AS writer_count,
    concat(
        'sequence ', c.seq_no, ': ', len(c.task_ids), ' tasks write the cell, and nothing orders tasks ',
        r.task_id, ' and ', r.other_task_id
    ) AS message
FROM suspects AS c
JOIN first_races AS r ON r.file_id = c.file_id AND r.team = c.team;
