-- The rules on races, second step: the neighbours among a cell's users that no path of successors joins.
-- All users are in order if each writer leads to the next, and each reader lies between the writers next to it. A path
-- leads only to higher places, so a walk ends at the place of its goal, and the walks along a cell's writers do not overlap.
--
--     W1 -> R2 -> W3    The links are (W1, W3), (W1, R2) and (R2, W3), and a path joins each.
--     W6 -> W5, W7      The places give the order W6, W5, W7. The link (W5, W7) is broken.
CREATE VIEW _dump_broken_links AS
WITH users AS MATERIALIZED (
    SELECT file_id, seq_no, appearance, task_id, is_writer, place, stuck, writer_no
    FROM _dump_cell_users
),
wanted AS (
    SELECT
        file_id, seq_no, appearance, task_id, is_writer, place, stuck, writer_no,
        unnest(CASE WHEN is_writer THEN [writer_no + 1] ELSE [writer_no, writer_no + 1] END) AS other_no
    FROM users
),
links AS MATERIALIZED (
    SELECT
        u.file_id, u.seq_no, u.appearance, u.task_id, u.is_writer, u.writer_no, w.task_id AS other_task_id,
        CASE WHEN u.place < w.place THEN u.task_id ELSE w.task_id END AS origin,
        CASE WHEN u.place < w.place THEN w.task_id ELSE u.task_id END AS goal,
        least(u.place, w.place) AS origin_place, greatest(u.place, w.place) AS goal_place,
        -- The path to a stuck task may pass others that share its place.
        greatest(u.place + CAST(u.stuck AS BIGINT), w.place + CAST(w.stuck AS BIGINT)) AS horizon
    FROM wanted AS u
    JOIN users AS w ON w.file_id = u.file_id AND w.appearance = u.appearance AND w.writer_no = u.other_no AND w.is_writer
    WHERE u.place <> w.place
),
tasks AS MATERIALIZED (
    SELECT file_id, seq_no, task_id, successors, place
    FROM _dump_placed_graph
)
SELECT file_id, appearance, task_id, is_writer, writer_no, other_task_id
FROM _dump_without_path('links', 'tasks');
