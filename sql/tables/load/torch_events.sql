-- Keep the launches and operators among some events of a PyTorch trace, for torch_trace.sql.
CREATE TEMP TABLE IF NOT EXISTS torch_events (
    is_launch BOOLEAN, event_name VARCHAR, line BIGINT, id HUGEINT, dur DOUBLE, device BIGINT,
    dims JSON, strides JSON, types JSON
);

INSERT INTO torch_events
SELECT
    lower(cat) = 'kernel' AS is_launch,
    if(is_launch, name, split_part(name, '@', 1)) AS event_name,
    if(is_launch, NULL, TRY_CAST(split_part(name, '@', 2) AS BIGINT)) AS line,
    nullif(args."External id", 0) AS id,
    if(is_launch, dur, NULL) AS dur,
    TRY_CAST(args.device AS BIGINT) AS device,
    if(line IS NULL, NULL, args."Input Dims") AS dims,
    if(line IS NULL, NULL, args."Input Strides") AS strides,
    if(line IS NULL, NULL, args."Input type") AS types
FROM (
    SELECT unnest(if(event IS NULL, error('not an object'), event))
    FROM (
        SELECT unnest(from_json(content, '[{
            "cat": "VARCHAR", "name": "VARCHAR", "dur": "DOUBLE",
            "args": {
                "External id": "HUGEINT", "device": "VARCHAR",
                "Input Dims": "JSON", "Input Strides": "JSON", "Input type": "JSON"
            }
        }]')) AS event
        FROM _staged_texts($paths)
    )
)
WHERE lower(cat) IN ('kernel', 'cpu_op', 'operator');
