-- What a problem type means by a key of `_problem_type_keys`, whose JSON value is `json_text`, or NULL if it is absent.
CREATE MACRO _problem_setting(problem_type, json_text, default_value, default_key) AS
coalesce(
    _setting_meaning(json_text),
    default_value,
    CASE WHEN default_key IS NOT NULL THEN coalesce(problem_type ->> default_key, problem_type ->> 'DataType') END
);
