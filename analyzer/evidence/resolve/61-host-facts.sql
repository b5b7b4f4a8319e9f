-- One value per fact and node: what a command printed beats what a log said, and then the last one read.
DELETE FROM host_facts WHERE rowid IN (
  SELECT fact FROM (
    SELECT f.rowid AS fact, row_number() OVER (
      PARTITION BY f.node, f.name,
        iif(f.name IN ('device_node', 'device_label', 'process', 'package', 'cdi_device', 'framebuffer'), f.value, '')
      ORDER BY iif(f.name IN ('boot_time', 'smi_time'), CAST(f.value AS INTEGER), 0) DESC,
        s.kind IN ('kernel-log', 'journal', 'text'), f.source DESC, f.line DESC) AS place
    FROM host_facts f JOIN sources s ON s.id = f.source)
  WHERE place > 1);
CREATE INDEX host_facts_by_name ON host_facts (name, node);

CREATE INDEX modules_by_name ON modules (name, node);
DELETE FROM modules WHERE rowid IN (
  SELECT m.rowid FROM (SELECT name, node, max(rowid) AS last FROM modules GROUP BY name, node HAVING count(*) > 1)
  CROSS JOIN modules m USING (name, node) WHERE m.rowid < last);

CREATE INDEX config_values_by_key ON config_values (key, node);
CREATE INDEX runtime_handlers_by_node ON runtime_handlers (node, name);
CREATE INDEX metrics_by_name ON metrics (name, node);

-- A drop-in's default runtime overrules the main file's.
UPDATE runtime_handlers SET is_default = (name = chosen.value)
FROM (
  SELECT c.node, c.program, c.value, max(s.host_path)
  FROM config_values c JOIN sources s ON s.id = c.source
  WHERE c.key IN ('default_runtime_name', 'default_runtime') AND s.host_path LIKE '%.d/%'
  GROUP BY c.node, c.program) AS chosen
WHERE chosen.node = runtime_handlers.node AND chosen.program = runtime;
