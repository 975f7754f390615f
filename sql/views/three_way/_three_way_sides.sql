-- The three files that `merge-driver` has loaded. There is no base if both branches added the file.
-- The name of a synced collection has no slash, so the views of this folder are empty in a warehouse.
CREATE VIEW _three_way_sides AS
SELECT substring(collection, 2) AS side, file_id
FROM raw_files
WHERE collection IN ('/base', '/ours', '/theirs') AND kind = 'logic';
