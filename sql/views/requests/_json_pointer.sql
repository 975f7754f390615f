-- The JSON pointer of a key such as `ProblemType.UseBias`.
CREATE MACRO _json_pointer(dotted) AS '/' || replace(replace(replace(dotted, '~', '~0'), '/', '~1'), '.', '/');
