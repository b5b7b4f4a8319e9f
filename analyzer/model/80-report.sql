-- What the engine reads besides the rules' own results.

-- The values that every rule's wording can use.
CREATE VIEW placeholders AS
WITH operator AS (
  SELECT coalesce(
    (SELECT namespace FROM pods WHERE component = 'operator' AND namespace != ''),
    (SELECT json ->> '$.status.namespace' FROM objects WHERE kind = 'ClusterPolicy' AND json ->> '$.status.namespace' != ''),
    (SELECT namespace FROM pods WHERE component IN ('driver', 'toolkit', 'validator', 'sandbox-validator') AND namespace != ''),
    (SELECT namespace FROM helm WHERE namespace != '')) AS namespace),
helm AS (
  SELECT name, namespace, capture(json ->> '$.spec.chart', '-(v?\d+\.\d+.*)') AS version FROM objects
  WHERE kind = 'HelmRelease' AND json ->> '$.spec.chart' LIKE 'gpu-operator%'
  UNION ALL
  SELECT json ->> '$.metadata.annotations."meta.helm.sh/release-name"',
         json ->> '$.metadata.annotations."meta.helm.sh/release-namespace"', NULL
  FROM objects WHERE kind = 'ClusterPolicy')
SELECT 'kubectl' AS name,
       iif(EXISTS (SELECT 1 FROM nodes WHERE platform = 'openshift') OR EXISTS (SELECT 1 FROM sources WHERE client = 'oc'),
           'oc', 'kubectl') AS value
UNION ALL SELECT column1, namespace FROM operator, (VALUES ('operator_namespace'), ('namespace'))
UNION ALL SELECT 'cluster_policy', coalesce((SELECT name FROM objects WHERE kind = 'ClusterPolicy' AND name != ''), 'cluster-policy')
UNION ALL SELECT 'release', (SELECT name FROM helm WHERE name != '')
UNION ALL SELECT 'chart_version', coalesce(
  (SELECT version FROM helm WHERE version != ''),
  (SELECT capture(value, '^gpu-operator-(.*)') FROM labels
   WHERE kind IN ('ClusterPolicy', 'Pod') AND key = 'helm.sh/chart' AND value LIKE 'gpu-operator-%'),
  (SELECT capture(image, ':(v\d+\.\d+\.\d+)') FROM containers WHERE component = 'operator'))
UNION ALL SELECT column1, NULL FROM (VALUES ('node'), ('pod'), ('container'));

-- What each file was taken for.
CREATE VIEW input_files AS
SELECT input, file,
  (SELECT group_concat(DISTINCT kind) FROM sources WHERE id BETWEEN s.id AND s.id | 0xffffffff) AS kind,
  (SELECT group_concat(DISTINCT message) FROM damage WHERE source BETWEEN s.id AND s.id | 0xffffffff) AS damage
FROM sources s WHERE NOT EXISTS (SELECT 1 FROM sources WHERE id BETWEEN s.file_id << 32 AND s.id - 1) ORDER BY id;

-- What a collector asked for and did not get.
CREATE VIEW gaps AS
SELECT DISTINCT what || iif(namespace IN ('', '*'), '', ' in ' || namespace) AS what, node, reason
FROM coverage WHERE state = 'failed' AND reason != '';

-- Reasons not to call a cluster healthy although no fault was found.
CREATE VIEW doubts AS
SELECT '' AS node, format('part of %s could not be read (%s)', file, message) AS reason
FROM damage d JOIN sources s ON s.id = d.source
UNION ALL
SELECT node, format('%s was not probed (%s)', node, reason) FROM coverage WHERE what = 'probe' AND state = 'failed'
UNION ALL
SELECT '', format('%s could not be collected (%s)', what, reason) FROM coverage
WHERE state = 'failed' AND (what IN ('Node', 'Pod') OR reason REGEXP '(?i)deadline|interrupt') AND node = ''
UNION ALL
SELECT node, what FROM in_progress
UNION ALL
SELECT node, format('%s is still starting', pod) FROM stuck_pods WHERE role != 'tenant'
UNION ALL
SELECT '', format('%s %s has %d of its %d pods ready', kind, name, ready, wanted) FROM controllers
WHERE component IN stack_components AND ready < wanted AND kind IN ('DaemonSet', 'Deployment')
  AND NOT EXISTS (SELECT 1 FROM stuck_pods s WHERE s.component = controllers.component)
UNION ALL
SELECT '', 'no pod of a GPU component was captured'
WHERE NOT EXISTS (SELECT 1 FROM staged_pods UNION ALL SELECT 1 FROM lone_hosts) AND EXISTS (SELECT 1 FROM gpu_presence)
  AND NOT EXISTS (SELECT 1 FROM coverage WHERE what = 'Pod' AND state = 'complete');

-- Components whose log there is no need to ask for on a node: it was captured, or no such pod runs there.
CREATE TABLE logs_at_hand AS
-- A node that runs VMs has none of the containers' components.
SELECT column1 AS component, node
FROM path_nodes, (VALUES ('driver'), ('toolkit'), ('validator'), ('device-plugin'), ('gfd'), ('mig-manager'), ('dcgm-exporter'))
WHERE workload != 'container'
UNION
SELECT component, node FROM (SELECT DISTINCT component, node FROM sources) s
WHERE EXISTS (SELECT 1 FROM sources CROSS JOIN tails ON source = id WHERE component IS s.component AND node IS s.node)
UNION
SELECT component, node FROM components, path_nodes
WHERE role = 'gpu' AND EXISTS (SELECT 1 FROM coverage WHERE what = 'Pod' AND state = 'complete')
  AND NOT EXISTS (SELECT 1 FROM pods p WHERE p.component = components.component AND p.node = path_nodes.node)
  AND component NOT IN (SELECT component FROM pods WHERE node = '');
CREATE INDEX logs_by_component ON logs_at_hand (component);

-- What nodes are compared by. A row without a property says that the node's family is known in full, so that a missing
-- property counts as a difference. Lower ranks are shown first.
CREATE VIEW node_properties AS
WITH single (node, property, value, rank) AS (
  SELECT name, 'kernel', kernel, 1 FROM nodes
  UNION ALL SELECT name, 'OS', os_image, 1 FROM nodes
  UNION ALL SELECT name, 'architecture', architecture, 1 FROM nodes
  UNION ALL SELECT name, 'container runtime', runtime, 2 FROM nodes
  UNION ALL SELECT name, 'kubelet', kubelet, 3 FROM nodes
  UNION ALL SELECT node, replace(name, '_', ' '), value, 2 FROM host_facts WHERE name IN ('driver_version', 'selinux', 'secure_boot')
  UNION ALL SELECT node, 'driver image', image, 2 FROM containers WHERE name = 'nvidia-driver-ctr'
  UNION ALL SELECT node, 'GPU model', group_concat(DISTINCT name), 1 FROM gpus GROUP BY node
  UNION ALL SELECT node, 'GPU PCI id', group_concat(DISTINCT vendor || ':' || device), 1 FROM pci_devices WHERE is_gpu GROUP BY node
  UNION ALL SELECT node, 'runtime handlers', group_concat(name || iif(is_default, ' (default)', ''), ', '), 2
            FROM (SELECT node, name, max(is_default) AS is_default FROM runtime_handlers GROUP BY 1, 2 ORDER BY 1, 2) GROUP BY node)
SELECT node, property AS family, property, value, rank FROM single WHERE value != ''
UNION ALL SELECT name, column1, '', '', 0 FROM nodes, (VALUES ('labels'), ('taints')) WHERE labels_known
UNION ALL SELECT node, 'taints', 'taint ' || key, coalesce(value, '') || ':' || effect, 4 FROM taints
UNION ALL SELECT node, 'configuration', program || ' ' || path, value, 5 FROM config_values WHERE program != 'cdi'
-- Left out: labels that repeat the rows above, or that a node gets only once its GPUs work.
UNION ALL SELECT name, 'labels', 'label ' || key, value, 6 FROM labels
WHERE kind = 'Node' AND key NOT GLOB 'feature.node.kubernetes.io/cpu-*' AND NOT key REGEXP
  'hostname$|^feature.node.kubernetes.io/(kernel-version|system-os_release)|^nvidia.com/(cuda|gfd|mps\.|vgpu\.(present|host)|mig\.(capable|strategy)|gpu\.(compute|count|family|machine|memory|mode|product|replicas|sharing|clique))';

-- GPU workloads that do not run although the platform is not at fault.
CREATE VIEW idle_workloads AS
SELECT DISTINCT kind, namespace, name, node FROM troubles WHERE owner = 'tenant' AND as_severity = 'info';

-- Hosts whose driver lists their GPUs, where the evidence holds nothing of a cluster. `proven`: the kernel log is there too.
CREATE VIEW lone_hosts AS
SELECT node, count(*) AS gpus,
  node IN (SELECT node FROM coverage WHERE what = 'nvidia-smi' AND state = 'complete')
    AND node IN (SELECT node FROM coverage WHERE what = 'kernel-log' AND state = 'complete') AS proven
FROM gpus
WHERE NOT EXISTS (SELECT 1 FROM objects UNION ALL SELECT 1 FROM events UNION ALL SELECT 1 FROM coverage WHERE what = 'Pod'
                  UNION ALL SELECT 1 FROM sources WHERE client != '' OR pod != '' OR component IN stack_components)
GROUP BY node;
