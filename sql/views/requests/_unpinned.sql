-- A request's path without the content that `_file_versions` may have added.
CREATE MACRO _unpinned(given) AS regexp_replace(given, '@sha256:[0-9a-f]{12}$', '');
