-- The members of a JSON object, as a list of `key` and `text`. An object in it gives its own members, as in `Outer.Inner`.
CREATE MACRO _json_settings(json_text) AS
flatten(list_transform(
    _json_members(json_text),
    lambda member: CASE
        WHEN starts_with(member.value, '{"') THEN list_transform(
            _json_members(member.value),
            lambda nested: {'key': member.key || '.' || nested.key, 'text': coalesce(CAST(nested.value AS VARCHAR), 'null')}
        )
        ELSE [{'key': member.key, 'text': coalesce(CAST(member.value AS VARCHAR), 'null')}]
    END
));
