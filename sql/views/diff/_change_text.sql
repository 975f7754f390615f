-- How the JSON value of a key changed, as in `DepthU 64 -> 128`.
CREATE MACRO _change_text(setting, old_text, new_text) AS
concat(setting, ' ', coalesce(old_text, 'absent'), ' -> ', coalesce(new_text, 'absent'));
