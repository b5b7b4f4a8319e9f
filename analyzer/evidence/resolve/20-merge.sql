-- One row per pod, DaemonSet, node and event.

UPDATE pods SET age = CAST(seconds(age) AS INTEGER), restarted = CAST(seconds(restarted) AS INTEGER);
UPDATE events SET age = CAST(seconds(age) AS INTEGER) WHERE age IS NOT NULL;

-- A terminal session runs in order, so within one file the last capture has the present state.
CREATE TEMP TABLE recent (id INTEGER PRIMARY KEY, standing INTEGER, superseded INTEGER);
INSERT INTO recent
SELECT id, min(standing) OVER in_file, id < max(iif(form = 'fragment', 0, id)) OVER in_file
FROM captures WHERE kind IN ('Pod', 'DaemonSet', 'Node')
WINDOW in_file AS (PARTITION BY kind, namespace, name, file_id);

-- A pod is gone if the same listing, run again, lacks it.
CREATE TEMP TABLE last_listings AS
SELECT s.file_id, c.namespace, max(c.source) AS source FROM coverage c JOIN sources s ON s.id = c.source
WHERE c.what = 'Pod' AND c.state = 'complete' GROUP BY 1, 2;
CREATE TEMP TABLE gone AS
SELECT p.namespace, p.name FROM pods p JOIN captures c ON c.id = p.object
JOIN last_listings l ON l.file_id = c.file_id AND l.namespace IN (p.namespace, '*')
WHERE p.source IN (SELECT source FROM coverage WHERE what = 'Pod' AND state = 'complete')
GROUP BY p.namespace, p.name HAVING max(p.source) < max(l.source);
DELETE FROM pods WHERE (namespace, name) IN gone;
DELETE FROM containers WHERE (namespace, pod) IN gone;

CREATE TEMP TABLE merged AS
SELECT p.source, p.line, p.namespace, p.name, p.phase, p.status, p.healthy, p.restarts,
  first_value(p.object) OVER by_standing AS object,
  coalesce(nullif(p.node, ''), max(p.node) OVER by_standing) AS node,
  max(p.age) OVER by_standing AS age, min(p.created) OVER by_standing AS created,
  coalesce(p.restarted, min(p.restarted) OVER by_standing) AS restarted,
  max(p.runtime_class) OVER by_standing AS runtime_class,
  max(o.owner_kind) OVER by_standing AS owner_kind, max(o.owner_name) OVER by_standing AS owner_name,
  row_number() OVER (PARTITION BY p.namespace, p.name
                     ORDER BY p.status = '', r.superseded, o.form = 'fragment', o.form = 'table', p.age DESC,
                              r.standing, o.id DESC) AS place
FROM pods p JOIN objects o INDEXED BY objects_in_brief ON o.id = p.object JOIN recent r ON r.id = o.id
WINDOW by_standing AS (PARTITION BY p.namespace, p.name ORDER BY o.standing
                       ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);
DELETE FROM pods;
INSERT INTO pods (source, line, object, namespace, name, node, component, phase, status, healthy, restarts, age, created,
                  restarted, runtime_class, owner_kind, owner_name)
SELECT source, line, object, namespace, name, node, '', phase, status, healthy, restarts, age, created,
  restarted, runtime_class, owner_kind, owner_name
FROM merged WHERE place = 1;
DROP TABLE merged;

CREATE TEMP TABLE merged AS
SELECT d.source, d.line, d.namespace, d.name, d.desired, d.current, d.ready, d.updated,
  first_value(d.object) OVER (PARTITION BY d.namespace, d.name ORDER BY c.standing) AS object,
  first_value(d.node_selector) OVER (PARTITION BY d.namespace, d.name ORDER BY d.node_selector IS NULL, c.standing) AS node_selector,
  first_value(d.tolerations) OVER (PARTITION BY d.namespace, d.name ORDER BY d.tolerations IS NULL, c.standing) AS tolerations,
  row_number() OVER (PARTITION BY d.namespace, d.name ORDER BY d.desired IS NULL, r.superseded, r.standing, c.id DESC) AS place
FROM daemonsets d JOIN captures c ON c.id = d.object JOIN recent r ON r.id = c.id;
DELETE FROM daemonsets;
INSERT INTO daemonsets (source, line, object, namespace, name, component, desired, current, ready, updated, node_selector,
                        tolerations)
SELECT source, line, object, namespace, name, '', desired, current, ready, updated, node_selector, tolerations
FROM merged WHERE place = 1;
DROP TABLE merged;

CREATE TEMP TABLE merged AS
SELECT n.source, n.line, n.name, n.object,
  first_value(n.ready) OVER (PARTITION BY n.name ORDER BY n.ready IS NULL, r.superseded, r.standing) AS ready,
  first_value(n.unschedulable) OVER (PARTITION BY n.name ORDER BY n.unschedulable IS NULL, r.superseded, r.standing) AS unschedulable,
  coalesce(nullif(n.kernel, ''), max(n.kernel) OVER same) AS kernel,
  coalesce(nullif(n.os_image, ''), max(n.os_image) OVER same) AS os_image,
  coalesce(nullif(n.runtime, ''), max(n.runtime) OVER same) AS runtime,
  coalesce(nullif(n.kubelet, ''), max(n.kubelet) OVER same) AS kubelet,
  max(n.architecture) OVER same AS architecture, max(n.provider) OVER same AS provider,
  max(n.labels_known) OVER same AS labels_known, max(n.resources_known) OVER same AS resources_known, c.standing
FROM nodes n JOIN captures c ON c.id = n.object JOIN recent r ON r.id = c.id
WINDOW same AS (PARTITION BY n.name);
DELETE FROM nodes;
INSERT INTO nodes (source, line, name, object, ready, unschedulable, kernel, os_image, runtime, kubelet, architecture,
                   provider, labels_known, resources_known)
SELECT source, line, name, object, ready, unschedulable, kernel, os_image, runtime, kubelet, architecture,
  provider, labels_known, resources_known
FROM merged WHERE standing = 1;
DROP TABLE merged;

DELETE FROM events WHERE rowid IN (
  SELECT event FROM (
    SELECT rowid AS event, row_number() OVER (
      PARTITION BY kind, namespace, name, reason, message ORDER BY time DESC, count DESC, age, rowid DESC) AS place
    FROM events WHERE (name, reason) IN (SELECT name, reason FROM events GROUP BY 1, 2 HAVING count(*) > 1))
  WHERE place > 1);
CREATE INDEX events_by_name ON events (name, kind);

-- A bundle leaves out other tenants' healthy pods, and says instead how much they hold.
CREATE INDEX node_resources_by_node ON node_resources (node, resource);
UPDATE node_resources SET allocated = coalesce((SELECT value FROM json_each(o.json, '$.spec') WHERE key = resource), 0)
FROM objects o WHERE o.kind = 'GpuAllocation' AND o.name = node AND o.latest AND resource LIKE 'nvidia.com/%';

INSERT INTO clock SELECT max(time) FROM (
  SELECT max(time) AS time FROM objects
  UNION ALL SELECT max(time) FROM bundles
  UNION ALL SELECT max(time) FROM events
  UNION ALL SELECT max(time) FROM matches
  UNION ALL SELECT max(created + age) FROM pods);
UPDATE pods SET age = (SELECT now FROM clock) - created WHERE created IS NOT NULL;
UPDATE events SET age = (SELECT now FROM clock) - time WHERE time IS NOT NULL;

-- Pods alone cannot tell the time: their newest stamp may be that of the last restart, however long ago.
UPDATE pods SET restarted = (SELECT now FROM clock) - (
  SELECT max(last_finished) FROM containers c WHERE c.pod = pods.name AND c.namespace = pods.namespace AND NOT init)
WHERE restarted IS NULL AND restarts > 0 AND EXISTS (SELECT 1 FROM objects WHERE kind = 'Node' AND time IS NOT NULL);

DROP TABLE gone;
DROP TABLE last_listings;
DROP TABLE recent;
DROP TABLE captures;
