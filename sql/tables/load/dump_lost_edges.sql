-- PyPTO writes no edge file for a run without stitching. A run with it has lost the file, or has it under another name.
SELECT
    file_id,
    min(line),
    'warning',
    'this task has stitched successors, but dep_verify_dump/dyn_stitch_edges.csv is missing, so no edge is checked'
FROM _dump_tasks
WHERE file_id IN (SELECT unnest($each_file_id)) AND static_count < len(successors)
GROUP BY file_id;
