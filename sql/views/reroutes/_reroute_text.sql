-- The `detail` of a rerouted size or call: the two entries, where they stand, and the names of their solutions.
CREATE MACRO _reroute_text(before, after) AS
concat_ws(
    '; ',
    _answer_text(before) || ' -> ' || _answer_text(after),
    'was ' || nullif(concat_ws(' ', before.path || coalesce(':' || before.line, ''), before.name), ''),
    'now ' || nullif(concat_ws(' ', after.path || coalesce(':' || after.line, ''), after.name), '')
);
