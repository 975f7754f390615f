-- Newer grids narrow a cell to one batch: the smallest that is at least the call's, or else the largest.
CREATE MACRO _batch_in_cell(batches, wanted) AS
coalesce(list_min(list_filter(batches, lambda b: b >= wanted)), list_max(batches));
