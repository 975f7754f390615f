-- A JSON value as a kernel's name writes it: true is 1, -1 is n1, 0.5 is 0p50, [4,7] is 4_7, "MultipleBuffer" is MB.
CREATE MACRO _token_value(json_text) AS
CASE
    WHEN json_text LIKE '"%' THEN regexp_replace(json_text, '[a-z"]', '', 'g')
    WHEN regexp_full_match(json_text, '-?\d+\.\d+')
        THEN translate(replace(printf('%.2f', TRY_CAST(json_text AS DOUBLE)), '.00', ''), '-.', 'np')
    ELSE translate(replace(replace(json_text, 'true', '1'), 'false', '0'), '-,[]{}":', 'n_')
END;
