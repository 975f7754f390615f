-- Whether a text is what a spreadsheet puts on a row of totals. The loader of plain CSVs reads the pattern too.
CREATE MACRO _is_totals_label(label) AS
regexp_full_match(
    lower(label),
    '\s*((grand |sub)?totals?|sum|summe|gesamt|ergebnis|average|avg|mean|合计|总计|总和|汇总|平均值?)?[\s:：]*'
);
