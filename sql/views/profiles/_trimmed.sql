-- Without white space of any kind at either end. `trim` alone leaves tabs.
CREATE MACRO _trimmed(cell) AS
CASE
    WHEN ascii(cell) BETWEEN 33 AND 126 AND ascii(right(cell, 1)) BETWEEN 33 AND 126 THEN cell
    ELSE regexp_replace(cell, '^[\s\pZ]+|[\s\pZ]+$', '', 'g')
END;
