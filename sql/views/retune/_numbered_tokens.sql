-- A token that occurs several times, as a list that tells them apart: AFEM1, AFEM1#2.
CREATE MACRO _numbered_tokens(token, times) AS
[token] || list_transform(range(2, times + 1), lambda place: token || '#' || place);
