-- A duration in microseconds. Rounding makes 0.0114 ms equal to 11.4 us.
CREATE MACRO _in_us(duration, unit_us) AS CASE WHEN unit_us = 1 THEN duration ELSE round(duration * unit_us, 9) END;
