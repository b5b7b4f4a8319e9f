-- Evidence that names no node belongs to the only GPU node in question.

CREATE TEMP TABLE gpu_sources AS
SELECT source FROM pci_devices WHERE is_gpu
UNION SELECT source FROM gpus UNION SELECT source FROM gpu_fields UNION SELECT source FROM xids
UNION SELECT source FROM modules WHERE name GLOB 'nvidia*' OR name = 'nouveau'
UNION SELECT source FROM host_facts WHERE name = 'driver_version';

CREATE TEMP TABLE gpu_nodes (name TEXT PRIMARY KEY);
INSERT INTO gpu_nodes
SELECT name FROM gpu_labels g CROSS JOIN labels l ON l.kind = 'Node' AND l.key = g.key
WHERE iif(pattern IS NULL, value NOT IN ('false', ''), value REGEXP '^(?:' || pattern || ')$')
UNION SELECT node FROM node_resources WHERE is_gpu_resource(resource)
UNION SELECT node FROM taints WHERE key = 'nvidia.com/gpu'
-- The standalone plugin and exporter are often run on every node, so they count only where nothing else tells.
UNION SELECT node FROM pods JOIN components USING (component)
  WHERE node != '' AND component IN gpu_components AND runs_on = 'gpu-nodes'
UNION SELECT json ->> '$.status.nodeName' FROM objects
  WHERE id IN (SELECT capture FROM requests WHERE kind = 'VirtualMachineInstance') AND json ->> '$.status.nodeName' != ''
UNION SELECT node FROM sources WHERE id IN gpu_sources AND node IN (SELECT name FROM cluster_nodes);
INSERT OR IGNORE INTO gpu_nodes
SELECT node FROM pods WHERE node != '' AND component IN gpu_components
  AND (NOT EXISTS (SELECT 1 FROM gpu_nodes) OR node NOT IN (SELECT name FROM nodes WHERE labels_known));

CREATE TEMP TABLE strangers AS
SELECT node AS name, max(node_by = 'path') AS in_path, max(id IN gpu_sources) AS has_gpu FROM sources
WHERE node != '' AND node NOT IN (SELECT name FROM cluster_nodes) GROUP BY node;

-- NULL where there are several, or where the number of a DaemonSet's pods shows that there are.
CREATE TEMP TABLE only_node AS
SELECT coalesce(
  (SELECT min(name) FROM gpu_nodes WHERE name != '' HAVING count(*) = 1),
  (SELECT min(name) FROM cluster_nodes WHERE NOT EXISTS (SELECT 1 FROM gpu_nodes WHERE name != '')
   AND name NOT IN (SELECT node FROM pods WHERE component = 'operator' EXCEPT SELECT name FROM nodes)
   HAVING count(*) = 1)) AS name;
UPDATE only_node SET name = (
  SELECT min(name) FROM strangers WHERE has_gpu OR NOT EXISTS (SELECT 1 FROM strangers WHERE has_gpu) HAVING count(*) = 1)
WHERE name IS NULL AND NOT EXISTS (SELECT 1 FROM gpu_nodes WHERE name != '');
CREATE TEMP TABLE is_fleet AS
SELECT 1 FROM daemonsets WHERE component IN gpu_components AND desired > 1
UNION SELECT 1 FROM pods WHERE component IN gpu_components AND component != 'workload' AND status != 'Terminating'
GROUP BY namespace, substr(name, 1, length(name) - 5) HAVING count(*) > 1;

-- A host name need not be the node's name. If one host shows GPUs and one node has them, they are the same machine;
-- a prompt that shows none is likely a workstation's.
UPDATE sources SET node = ''
WHERE (SELECT name FROM only_node) IN (SELECT name FROM cluster_nodes) AND NOT EXISTS (SELECT 1 FROM is_fleet)
  AND node IN (SELECT name FROM strangers WHERE NOT in_path)
  AND (SELECT count(*) FROM strangers WHERE has_gpu) <= 1
  AND NOT EXISTS (SELECT 1 FROM sources WHERE id IN gpu_sources AND node = (SELECT name FROM only_node));

UPDATE pods SET node = (SELECT name FROM only_node)
WHERE node = '' AND component IN gpu_components AND status NOT IN ('Pending', '')
  AND (SELECT name FROM only_node) IS NOT NULL AND NOT EXISTS (SELECT 1 FROM is_fleet);
INSERT OR IGNORE INTO pod_nodes SELECT name, namespace, node FROM pods WHERE node != '';

-- Of a component's pods, a log is of the only one, or else of the only one that fails.
CREATE TEMP TABLE component_nodes AS
SELECT component, iif(min(node) = max(node), min(node), min(node) FILTER (WHERE NOT healthy)) AS node FROM pods
WHERE component IN gpu_components GROUP BY component
HAVING min(node) = max(node) OR count(DISTINCT node) FILTER (WHERE NOT healthy) = 1;

UPDATE sources SET node = p.node, node_by = 'pod' FROM pod_nodes p
WHERE sources.node = '' AND p.pod = sources.pod AND p.namespace = sources.namespace;
UPDATE sources SET node = c.node, node_by = 'component' FROM component_nodes c
WHERE sources.node = '' AND sources.pod = '' AND c.component = sources.component AND c.node IS NOT NULL;
UPDATE sources SET node = only_node.name, node_by = 'only-node' FROM only_node
WHERE node = '' AND only_node.name IS NOT NULL AND (pod = '' OR NOT EXISTS (SELECT 1 FROM is_fleet))
  AND (component IN ('', 'host', 'virt-launcher', 'kubevirt', 'network') OR component IN gpu_components);
UPDATE sources SET node_by = '' WHERE node = '';

-- Fragments of a node that name none.
CREATE TEMP TABLE adopter AS
SELECT name FROM only_node WHERE name IS NOT NULL AND EXISTS (SELECT 1 FROM nodes WHERE name = '');
UPDATE node_resources SET node = adopter.name FROM adopter
WHERE node = '' AND adopter.name NOT IN (SELECT node FROM node_resources);
UPDATE taints SET node = adopter.name FROM adopter WHERE node = '';
UPDATE labels SET name = adopter.name FROM adopter WHERE kind = 'Node' AND labels.name = '';
UPDATE conditions SET name = adopter.name FROM adopter WHERE kind = 'Node' AND conditions.name = '';
UPDATE gpu_nodes SET name = adopter.name FROM adopter WHERE gpu_nodes.name = '' AND adopter.name NOT IN gpu_nodes;
UPDATE nodes SET name = adopter.name FROM adopter WHERE nodes.name = '' AND adopter.name NOT IN (SELECT name FROM nodes);
DELETE FROM nodes WHERE name = '' AND EXISTS (SELECT 1 FROM adopter);

UPDATE containers SET (node, component, object_id) = (
  SELECT node, component, object FROM pods WHERE pods.name = pod AND pods.namespace = containers.namespace);
CREATE INDEX containers_by_component ON containers (component, node);

UPDATE events SET node = coalesce(
  (SELECT node FROM pod_nodes p WHERE p.pod = events.name AND p.namespace = events.namespace AND kind = 'Pod'),
  (SELECT name FROM only_node WHERE kind IN ('Pod', 'Node', 'VirtualMachineInstance', '')
     AND reason NOT IN ('FailedScheduling', 'FailedCreate') AND NOT EXISTS (SELECT 1 FROM is_fleet)
     AND (component IN ('', 'virt-launcher') OR component IN gpu_components)), '')
WHERE node = '';
CREATE INDEX events_by_line ON events (source, line);

UPDATE matches SET node = coalesce(
  (SELECT node FROM sources WHERE id = source AND channel = 'log'),
  (SELECT node FROM events e WHERE e.source = matches.source AND e.line = matches.line AND e.name = matches.name),
  (SELECT node FROM pod_nodes p WHERE p.pod = matches.pod AND p.namespace = matches.namespace),
  (SELECT max(node) FROM events e
   WHERE e.name = matches.name AND e.kind = matches.kind AND e.namespace = matches.namespace AND matches.node = ''), node);

UPDATE coverage SET node = (SELECT node FROM sources WHERE id = source)
WHERE node = '' AND what GLOB '[a-z]*' AND source NOT IN (SELECT id FROM sources WHERE kind LIKE '%manifest%');

DROP TABLE adopter;
DROP TABLE component_nodes;
DROP TABLE is_fleet;
DROP TABLE only_node;
DROP TABLE strangers;
DROP TABLE pod_nodes;

CREATE TEMP TABLE renamed_sources AS SELECT id FROM given_nodes g CROSS JOIN sources s USING (id) WHERE s.node != g.node;
DROP TABLE given_nodes;
