-- Where the logic files of each collection lie. A comparison of git revisions adds those that it does not load.
CREATE VIEW _logic_paths AS
SELECT collection, path FROM raw_files WHERE kind = 'logic';
