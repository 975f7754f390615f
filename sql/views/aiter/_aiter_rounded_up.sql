-- The least multiple of `unit` that is at least `amount`.
CREATE MACRO _aiter_rounded_up(amount, unit) AS
(amount + unit - 1) // unit * unit;
