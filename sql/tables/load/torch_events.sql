-- Keep the launches and operators among some events of a PyTorch trace, for torch_trace.sql.
CREATE TEMP TABLE IF NOT EXISTS torch_events (
    is_launch BOOLEAN, event_name VARCHAR, line BIGINT, id HUGEINT, bad_id VARCHAR, dur DOUBLE,
    device BIGINT, dims JSON, strides JSON, types JSON
);

-- A scan of texts uses one core. Two run side by side if their order does not matter.
SET preserve_insertion_order = false;

INSERT INTO torch_events
SELECT
    CASE cat WHEN 'kernel' THEN true WHEN 'cpu_op' THEN false ELSE lower(cat) = 'kernel' END AS is_launch,
    if(is_launch OR NOT contains(name, '@'), name, split_part(name, '@', 1)) AS event_name,
    if(is_launch OR NOT contains(name, '@'), NULL, TRY_CAST(split_part(name, '@', 2) AS BIGINT)) AS line,
    TRY_CAST(id_text AS HUGEINT) AS id,
    if(TRY_CAST(id_text AS DOUBLE) = id, NULL, id_text) AS bad_id,
    if(is_launch, dur, NULL) AS dur,
    TRY_CAST(args.device AS BIGINT) AS device,
    if(line IS NULL, NULL, args."Input Dims") AS dims,
    if(line IS NULL, NULL, args."Input Strides") AS strides,
    if(line IS NULL, NULL, args."Input type") AS types
FROM (
    SELECT *, nullif(args."External id", '0') AS id_text
    FROM (
        SELECT unnest(events, max_depth := 2)
        FROM (
            SELECT content, from_json(content, '[{
                "cat": "VARCHAR", "name": "VARCHAR", "dur": "DOUBLE",
                "args": {
                    "External id": "VARCHAR", "device": "VARCHAR",
                    "Input Dims": "JSON", "Input Strides": "JSON", "Input type": "JSON"
                }
            }]') AS events
            FROM (FROM _staged_texts($paths[1:-1:2]) UNION ALL FROM _staged_texts($paths[2:-1:2]))
        )
        -- `from_json` takes any item for an event without fields.
        WHERE CASE
            WHEN list_count(list_transform(events, lambda e: e.name)) = len(events) THEN true
            WHEN NOT list_has_all(['OBJECT'], json_type(content, '$[*]')) THEN error('not an event')
            ELSE true
        END
    )
)
-- `lower` is slow, and few events need it.
WHERE CASE
    WHEN strlen(cat) NOT IN (6, 8) THEN false
    WHEN cat IN ('kernel', 'cpu_op') THEN true
    ELSE lower(cat) IN ('kernel', 'cpu_op', 'operator')
END;

RESET preserve_insertion_order;
