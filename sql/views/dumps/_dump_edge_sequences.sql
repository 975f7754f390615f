-- For each pair of task ids that an edge joins: whether one sequence holds both, or several. A pair in none has no row.
CREATE VIEW _dump_edge_sequences AS
-- Similar sequences repeat the same pairs, so there are far fewer pairs than edges.
WITH pairs AS (
    SELECT DISTINCT file_id, producer_task_id, consumer_task_id
    FROM raw_dump_edges
)
SELECT
    p.file_id,
    p.producer_task_id,
    p.consumer_task_id,
    CASE WHEN min(producer.seq_no) = max(producer.seq_no) THEN min(producer.seq_no) END AS seq_no,
    CASE WHEN min(producer.seq_no) = max(producer.seq_no) THEN 'unique' ELSE 'ambiguous' END AS seq_status
FROM pairs AS p
JOIN raw_dump_tasks AS producer ON producer.file_id = p.file_id AND producer.task_id = p.producer_task_id
SEMI JOIN raw_dump_tasks AS t ON t.file_id = p.file_id AND t.seq_no = producer.seq_no AND t.task_id = p.consumer_task_id
GROUP BY p.file_id, p.producer_task_id, p.consumer_task_id;
