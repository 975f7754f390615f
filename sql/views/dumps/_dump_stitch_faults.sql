-- rule_stitch_legality: an edge joins declared ops and, unless it is for memory reuse, the first writes its slot and
-- the second reads it.
CREATE VIEW _dump_stitch_faults AS
WITH judged AS (
    SELECT
        e.file_id, e.line, e.slot, e.producer_task_id, e.consumer_task_id,
        e.producer_func_key, e.producer_op_idx, e.consumer_func_key, e.consumer_op_idx,
        CASE
            WHEN p.line IS NULL AND c.line IS NULL THEN 'static_topo.csv declares neither op'
            WHEN p.line IS NULL THEN 'static_topo.csv does not declare the producer'
            WHEN c.line IS NULL THEN 'static_topo.csv does not declare the consumer'
            WHEN e.stitch_kind IN ('reuse', 'Reuse', 'REUSE') THEN NULL
            WHEN NOT list_contains(p.outcast_slots, e.slot) AND NOT list_contains(c.incast_slots, e.slot)
                THEN 'the producer does not write the slot, and the consumer does not read it'
            WHEN NOT list_contains(p.outcast_slots, e.slot) THEN 'the producer does not write the slot'
            WHEN NOT list_contains(c.incast_slots, e.slot) THEN 'the consumer does not read the slot'
        END AS fault
    FROM raw_dump_edges AS e
    LEFT JOIN _dump_static_ops AS p
        ON p.file_id = e.file_id AND p.func_key = e.producer_func_key AND p.op_idx = e.producer_op_idx
    LEFT JOIN _dump_static_ops AS c
        ON c.file_id = e.file_id AND c.func_key = e.consumer_func_key AND c.op_idx = e.consumer_op_idx
)
SELECT
    e.file_id, e.line, e.slot, s.seq_no, e.producer_task_id, e.consumer_task_id,
    concat(
        coalesce('sequence ' || s.seq_no, 'sequence unknown'),
        ', edge from task ', e.producer_task_id, ' (function ', e.producer_func_key, ', op ', e.producer_op_idx,
        ') to task ', e.consumer_task_id, ' (function ', e.consumer_func_key, ', op ', e.consumer_op_idx, '): ', e.fault
    ) AS message
FROM judged AS e
LEFT JOIN _dump_edge_sequences AS s USING (file_id, producer_task_id, consumer_task_id)
WHERE e.fault IS NOT NULL;
