-- The least power of two that is at least `amount`.
CREATE MACRO _aiter_power_of_two(amount) AS
CASE WHEN amount <= 1 THEN 1 ELSE CAST(1 AS BIGINT) << length(bin(amount - 1)) END;
