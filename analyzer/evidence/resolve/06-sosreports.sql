CREATE TEMP TABLE given_nodes AS SELECT id, node FROM sources WHERE node != '';

-- An sosreport describes one host, which only two of its files name.
CREATE TEMP TABLE sosreports AS
SELECT input, substr(file, 1, instr(file, 'sos_commands/') - 1) AS folder,
  min(iif(program = 'hostname', trim(text), capture(text, '^Linux (\S+)'))) AS host
FROM sources CROSS JOIN tails ON source = id
WHERE (program = 'hostname' AND flags = '' OR program = 'uname' AND flags = ' -a ') AND instr(file, 'sos_commands/') AND from_end = 0
GROUP BY 1, 2
HAVING host NOT LIKE 'localhost%' AND host NOT LIKE '% %';

CREATE TEMP TABLE sosreport_sources AS
SELECT id, host FROM sosreports CROSS JOIN sources USING (input)
WHERE node = '' AND substr(file, 1, length(folder)) = folder
  AND (component = 'host' OR host_path != '' OR (folder != '' AND program = ''));
UPDATE sources SET node = host, node_by = 'sosreport' FROM sosreport_sources found WHERE sources.id = found.id;
UPDATE matches SET node = host FROM sosreport_sources found WHERE source = found.id AND channel = 'log';
UPDATE coverage SET node = host FROM sosreport_sources found WHERE source = found.id AND namespace = '';
DROP TABLE sosreports;
DROP TABLE sosreport_sources;
