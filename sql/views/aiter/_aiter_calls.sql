-- What is looked up: the distinct misses of logs, and the rows of untuned tables.
CREATE VIEW _aiter_calls AS
SELECT f.collection, f.path, c.line, c.call_no, c.family, c.headings, c.cells, c.times_logged, c.traced_us
FROM raw_aiter_calls AS c
JOIN raw_files AS f ON f.file_id = c.file_id;
