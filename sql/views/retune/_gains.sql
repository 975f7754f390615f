-- Whether a score is at least `least_pct` percent above another. Rounding keeps 102 at exactly 2% above 100.
CREATE MACRO _gains(old_figure, new_figure, least_pct) AS
round(100 * (new_figure / old_figure - 1), 9) >= least_pct;
