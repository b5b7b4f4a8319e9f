-- Which component a pod or a controller is.

CREATE TEMP TABLE templates AS
SELECT id, kind, namespace, name, json -> '$.spec.template' AS pod FROM objects
WHERE latest AND kind IN ('DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet', 'Job');

-- A tenant can name a test pod after what it tests, so where the API shows that a pod has no such controller as the
-- stacks use, its name does not count.
CREATE TEMP TABLE subjects (kind TEXT, namespace TEXT, name TEXT, component TEXT, PRIMARY KEY (name, kind, namespace))
WITHOUT ROWID;
INSERT INTO subjects
SELECT 'Pod', p.namespace, p.name, component_named(p.name) FROM pods p
WHERE component_named(p.name) IS NOT NULL
  AND NOT (p.owner_kind IN ('', 'Job', 'StatefulSet') AND component_named(p.name) IN stack_components
           AND (SELECT uid != '' AND json -> '$.spec.containers' IS NOT NULL FROM objects WHERE id = p.object))
UNION ALL
SELECT kind, namespace, name, component_named(name) FROM templates WHERE component_named(name) IS NOT NULL;

-- The other clues, the most telling first.
INSERT OR IGNORE INTO subjects
SELECT * FROM (
  SELECT kind, namespace, name, component_named(value) AS component
  FROM (SELECT 'Pod' AS kind UNION SELECT kind FROM templates) CROSS JOIN identifying_labels CROSS JOIN labels USING (kind, key)
  UNION ALL SELECT kind, namespace, name, component_named(value)
  FROM templates, json_each(pod, '$.metadata.labels') WHERE key IN identifying_labels
  UNION ALL SELECT 'Pod', namespace, pod, component_of_container(name) FROM containers WHERE NOT init AND name != pod
  UNION ALL SELECT 'Pod', namespace, pod, component_of_image(image) FROM containers WHERE NOT init
  UNION ALL SELECT kind, namespace, name, component_of_image(pod ->> '$.spec.containers[0].image') FROM templates)
WHERE component IS NOT NULL;

-- What asks for a GPU is a workload whatever its name, unless it is the validator's, the exporter's or a VM's.
INSERT INTO subjects
SELECT *, 'workload' FROM (
  SELECT kind, namespace, name FROM requests WHERE kind = 'Pod' AND (resource LIKE 'nvidia.com/%' OR resource LIKE '%gpu%')
  UNION SELECT kind, namespace, name FROM events
  WHERE kind = 'Pod' AND reason = 'FailedScheduling' AND message LIKE '%Insufficient nvidia.com/%'
    AND coalesce(component_named(name), '') NOT IN ('validator', 'virt-launcher')
  UNION SELECT kind, namespace, name FROM templates, json_tree(pod, '$.spec.containers') limits
  WHERE limits.path LIKE '%.limits' AND (limits.key LIKE 'nvidia.com/%' OR limits.key LIKE '%gpu%') AND CAST(limits.atom AS INTEGER) > 0)
WHERE true
ON CONFLICT DO UPDATE SET component = 'workload' WHERE component NOT IN ('validator', 'virt-launcher', 'dcgm-exporter');
INSERT OR IGNORE INTO subjects
SELECT 'Pod', namespace, name, 'workload' FROM pods WHERE runtime_class GLOB 'nvidia*'
-- A row of a table shows no requests, but only a pod with devices fails their admission.
UNION SELECT 'Pod', namespace, name, 'workload' FROM pods p
WHERE status REGEXP '^(UnexpectedAdmissionError|OutOfnvidia)' AND (SELECT form FROM objects WHERE id = p.object) = 'table'
  AND NOT EXISTS (SELECT 1 FROM objects o WHERE o.kind = 'Pod' AND o.name = p.name AND o.json ->> '$.columns.STATUS' = 'Completed')
UNION SELECT 'Pod', namespace, pod, 'workload' FROM container_env
WHERE name = 'NVIDIA_VISIBLE_DEVICES' AND value NOT IN ('', 'void', 'none')
UNION SELECT kind, namespace, name, 'workload' FROM objects o INDEXED BY objects_in_brief
WHERE kind = 'Pod' AND CASE WHEN NOT EXISTS (SELECT 1 FROM subjects s WHERE (s.name, s.kind, s.namespace) = (o.name, 'Pod', o.namespace))
                            THEN json -> '$.spec.resourceClaims[0]' IS NOT NULL END
UNION SELECT kind, namespace, name, 'workload' FROM templates WHERE pod ->> '$.spec.runtimeClassName' GLOB 'nvidia*'
  OR pod -> '$.spec.resourceClaims[0]' IS NOT NULL;

INSERT OR IGNORE INTO subjects
SELECT 'Pod', namespace, name, 'other' FROM pods UNION ALL SELECT kind, namespace, name, iif(name = '', '', 'other') FROM templates;
-- What was not captured is known only by its name.
INSERT OR IGNORE INTO subjects
SELECT kind, namespace, name, coalesce(component_named(name), '') FROM (
  SELECT 'Pod' AS kind, namespace, pod AS name FROM sources
  UNION ALL SELECT kind, namespace, name FROM matches UNION ALL SELECT kind, namespace, name FROM events)
WHERE name != '' AND kind IN ('Pod', 'DaemonSet', 'Deployment', 'ReplicaSet');

UPDATE pods SET component = s.component FROM subjects s WHERE (s.name, s.kind, s.namespace) = (pods.name, 'Pod', pods.namespace);
UPDATE daemonsets SET component = s.component FROM subjects s
WHERE (s.name, s.kind, s.namespace) = (daemonsets.name, 'DaemonSet', daemonsets.namespace);
INSERT INTO controllers (source, line, object, kind, namespace, name, component)
SELECT source, line, id, kind, namespace, name, component
FROM templates JOIN subjects USING (name, kind, namespace) JOIN objects USING (id, name, kind, namespace);

UPDATE controllers SET (wanted, existing, ready) = (d.desired, d.current, d.ready) FROM daemonsets d WHERE d.object = controllers.object;
-- The API leaves out a count of 0, and a Job that is over or suspended wants no pod.
UPDATE controllers SET
  wanted = CASE WHEN o.kind != 'Job' THEN coalesce(json ->> '$.spec.replicas', 1)
                WHEN json ->> '$.spec.suspend' OR json -> '$.status.conditions' REGEXP '"(Complete|Failed)"' THEN 0 ELSE 1 END,
  existing = coalesce(json ->> iif(o.kind = 'Job', '$.status.active', '$.status.replicas'), 0),
  ready = coalesce(json ->> iif(o.kind = 'Job', '$.status.ready', '$.status.readyReplicas'), 0)
FROM objects o WHERE o.id = object AND o.id IN (SELECT object FROM controllers) AND o.kind != 'DaemonSet' AND o.form = 'object' AND (o.uid != '' OR json -> '$.status' IS NOT NULL);
UPDATE controllers SET
  wanted = coalesce(capture(json ->> '$.columns.READY', '/(\d+)'), json ->> '$.columns.DESIRED'),
  existing = coalesce(json ->> '$.columns.CURRENT', json ->> '$.columns."UP-TO-DATE"'),
  ready = capture(json ->> '$.columns.READY', '^(\d+)')
FROM objects o WHERE o.id = object AND o.id IN (SELECT object FROM controllers) AND o.kind != 'DaemonSet' AND o.form = 'table';

UPDATE sources SET component = coalesce(
  (SELECT nullif(component, '') FROM subjects s WHERE (s.name, s.kind, s.namespace) = (pod, 'Pod', sources.namespace)),
  iif(pod = '', component_of_container(container), NULL),
  -- `kubectl logs -l app=...` names no pod.
  iif(pod = '', component_named(target), NULL), '')
WHERE component = '';
-- must-gather.sh does not name the pod of the operator's log.
UPDATE sources SET (namespace, pod) = (SELECT namespace, name FROM pods WHERE component = 'operator')
WHERE component = 'operator' AND pod = '' AND (SELECT count(*) FROM pods WHERE component = 'operator') = 1;
UPDATE matches SET (kind, name, namespace, pod) = (SELECT 'Pod', pod, namespace, pod FROM sources WHERE id = source)
WHERE pod = '' AND channel = 'log' AND source IN (SELECT id FROM sources WHERE component = 'operator' AND pod != '');
UPDATE events SET component = coalesce(
  (SELECT component FROM subjects s WHERE (s.name, s.kind, s.namespace) = (events.name, events.kind, events.namespace)), '');
UPDATE matches SET component = coalesce(
  (SELECT nullif(component, '') FROM subjects s WHERE (s.name, s.kind, s.namespace) = (matches.name, matches.kind, matches.namespace)),
  (SELECT component FROM sources WHERE id = source AND channel = 'log'), '')
WHERE component = '';

-- A list of pods with no command above it is taken as whole if it was plainly not trimmed to one part.
UPDATE coverage SET state = 'complete', reason = ''
WHERE reason = 'command unknown' AND source IN (
  SELECT o.source FROM objects o JOIN subjects c USING (name, kind, namespace) WHERE o.kind = 'Pod'
  GROUP BY o.source HAVING count(DISTINCT c.component) >= iif(max(c.component = 'operator'), 2, 4));

DROP TABLE subjects;
DROP TABLE templates;
