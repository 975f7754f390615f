-- Whether two lists of `_case_facts` have the same cell in each column that both fill.
CREATE MACRO _facts_agree(ours, theirs) AS
list_unique(ours || theirs) = list_unique(list_transform(ours || theirs, lambda fact: split_part(fact, '=', 1)));
