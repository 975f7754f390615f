-- A row's key as text. `positions` are those of the key's columns among its cells.
-- An empty cell and the 0 of an absent column are left out, so that a new column changes no key.
CREATE MACRO _aiter_key(key_columns, positions, cells, cu_num) AS
array_to_string(list_filter(
    list_transform(key_columns, lambda name, i: name || '=' || coalesce(cells[positions[i]], _aiter_default(name, cu_num))),
    lambda pair: NOT ends_with(pair, '=')
        AND (NOT ends_with(pair, '=0') OR pair IN ('use_g1u1=0', 'doweight_stage1=0', '_tag=0'))
), ' ');
