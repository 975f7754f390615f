-- A cell of `;`-separated slots, with the cell and each slot trimmed and unquoted.
CREATE MACRO _slot_text(cell) AS
CASE
    WHEN regexp_matches(cell, '[\s\pZ"]')
        THEN regexp_replace(cell, '^[\s\pZ"]+|[\s\pZ"]*(;)[\s\pZ"]*|[\s\pZ"]+$', '\1', 'g')
    ELSE cell
END;
