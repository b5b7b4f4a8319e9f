-- Gives each capture its object's name and namespace, and its standing among the captures of that object.

-- Most statements need only these few columns, and a fleet's JSON is hundreds of megabytes.
CREATE INDEX objects_in_brief ON objects (id, kind, namespace, name, form, standing, latest, uid, time, source, owner_kind, owner_name);

CREATE TEMP TABLE unnamed AS SELECT id FROM objects WHERE name = '' OR (namespace = '' AND kind != 'Node');

-- A fragment belongs to the only object of its kind.
UPDATE objects SET name = sole.name
FROM (SELECT kind, min(name) AS name FROM objects WHERE name != '' GROUP BY kind HAVING min(name) = max(name)) AS sole
WHERE objects.name = '' AND objects.kind = sole.kind;

-- A fleet's bundle names every object's namespace, and is spared the search.
CREATE TEMP TABLE homeless_kinds AS
SELECT kind FROM objects WHERE id IN unnamed AND namespace = ''
UNION SELECT kind FROM events WHERE namespace = '' AND name != ''
UNION SELECT kind FROM matches WHERE namespace = '' AND name != ''
UNION SELECT 'Pod' FROM placements WHERE namespace = ''
UNION SELECT 'Pod' FROM sources WHERE namespace = '' AND pod != '';

CREATE TEMP TABLE homes AS
SELECT kind, name, min(namespace) AS namespace FROM (
  SELECT kind, name, namespace FROM objects
  UNION ALL SELECT kind, name, namespace FROM events
  UNION ALL SELECT 'Pod', pod, namespace FROM placements
  UNION ALL SELECT 'Pod', pod, namespace FROM sources)
WHERE namespace != '' AND name != '' AND +kind IN homeless_kinds GROUP BY kind, name HAVING min(namespace) = max(namespace);
CREATE INDEX homes_by_name ON homes (kind, name);

UPDATE objects SET namespace = homes.namespace FROM homes
WHERE id IN unnamed AND objects.namespace = '' AND homes.kind = objects.kind AND homes.name = objects.name;

-- A table without a NAMESPACE column is of one namespace.
CREATE TEMP TABLE table_homes AS
SELECT source, kind, min(namespace) AS namespace FROM objects
WHERE namespace != '' AND id IN unnamed GROUP BY source, kind HAVING min(namespace) = max(namespace);
UPDATE objects SET namespace = t.namespace FROM table_homes t
WHERE id IN unnamed AND objects.namespace = '' AND objects.form = 'table' AND t.source = objects.source AND t.kind = objects.kind;
UPDATE coverage SET namespace = t.namespace FROM table_homes t
WHERE coverage.namespace = '' AND t.source = coverage.source AND t.kind = coverage.what;

-- The operator keeps its DaemonSets and their pods together.
UPDATE objects SET namespace = operator.namespace
FROM (SELECT min(namespace) AS namespace FROM objects
      WHERE namespace != '' AND kind IN ('Pod', 'DaemonSet') AND name GLOB 'nvidia-operator-validator*'
      HAVING min(namespace) = max(namespace)) AS operator
WHERE id IN unnamed AND objects.namespace = '' AND +kind IN ('Pod', 'DaemonSet')
  AND source IN (SELECT source FROM objects WHERE form = 'table' AND name GLOB 'nvidia-operator-validator*');

INSERT INTO homes
SELECT kind, name, min(namespace) FROM objects
WHERE id IN unnamed AND namespace != ''
  AND NOT EXISTS (SELECT 1 FROM homes WHERE homes.kind = objects.kind AND homes.name = objects.name)
GROUP BY kind, name HAVING min(namespace) = max(namespace);

-- Captures that may be of the same object as another. Most of a large bundle's are not.
CREATE TEMP TABLE rivals AS
SELECT id FROM (SELECT kind, name FROM objects GROUP BY kind, name HAVING count(*) > 1) CROSS JOIN objects USING (kind, name);

-- A row or a fragment never displaces a whole object: rules read fields that only the whole one has.
UPDATE objects SET standing = ranked.place, latest = (ranked.place = 1)
FROM (SELECT id, row_number() OVER (
        PARTITION BY kind, namespace, name
        ORDER BY form NOT IN ('object', 'describe'), time DESC, generation DESC, version DESC,
                 form != 'object', form = 'fragment', id DESC) AS place
      FROM objects WHERE id IN rivals) AS ranked
WHERE ranked.id = objects.id;

CREATE TEMP TABLE captures (
  id INTEGER PRIMARY KEY, kind TEXT, namespace TEXT, name TEXT, form TEXT, standing INTEGER, file_id INTEGER);
INSERT INTO captures
SELECT id, kind, namespace, name, form, standing, (SELECT file_id FROM sources s WHERE s.id = source) FROM objects;

CREATE INDEX labels_by_capture ON labels (capture);
-- Until resolve/ has matched the captures, a row's object is its own capture.
CREATE INDEX container_env_by_object ON container_env (object_id);
CREATE INDEX host_mounts_by_object ON host_mounts (object_id);

-- Each detail of an object comes from the best capture that shows it.
CREATE TEMP TABLE shown AS
SELECT detail, capture, min(standing) OVER (PARTITION BY detail, kind, namespace, name) < standing AS superseded
FROM (
  SELECT DISTINCT 'labels' AS detail, capture FROM labels WHERE capture IN rivals
  UNION ALL SELECT DISTINCT 'conditions', capture FROM conditions WHERE capture IN rivals
  UNION ALL SELECT DISTINCT 'containers', capture FROM containers WHERE capture IN rivals
  UNION ALL SELECT DISTINCT 'container_env', capture FROM container_env WHERE object_id IN rivals
  UNION ALL SELECT DISTINCT 'host_mounts', capture FROM host_mounts WHERE object_id IN rivals
  UNION ALL SELECT DISTINCT 'requests', capture FROM requests WHERE capture IN rivals
  UNION ALL SELECT DISTINCT 'settings', capture FROM settings WHERE capture IN rivals
  UNION ALL SELECT DISTINCT 'permitted_devices', capture FROM permitted_devices WHERE capture IN rivals
  -- A whole node that lacks these shows that they are gone.
  UNION ALL SELECT 'taints', capture FROM (
    SELECT capture FROM taints UNION SELECT id FROM captures WHERE kind = 'Node' AND form IN ('object', 'describe'))
  UNION ALL SELECT 'node_resources', capture FROM (
    SELECT capture FROM node_resources UNION SELECT object FROM nodes WHERE resources_known))
JOIN captures ON id = capture;

CREATE TEMP VIEW superseded AS SELECT detail, capture FROM shown WHERE superseded;
DELETE FROM labels WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'labels');
DELETE FROM conditions WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'conditions');
DELETE FROM containers WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'containers');
DELETE FROM container_env WHERE object_id IN (SELECT capture FROM superseded WHERE detail = 'container_env');
DELETE FROM host_mounts WHERE object_id IN (SELECT capture FROM superseded WHERE detail = 'host_mounts');
DELETE FROM requests WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'requests');
DELETE FROM settings WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'settings');
DELETE FROM permitted_devices WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'permitted_devices');
DELETE FROM taints WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'taints');
DELETE FROM node_resources WHERE capture IN (SELECT capture FROM superseded WHERE detail = 'node_resources');

UPDATE labels SET (namespace, name) = (SELECT namespace, name FROM captures WHERE id = capture)
WHERE capture IN unnamed;
UPDATE conditions SET (namespace, name) = (SELECT namespace, name FROM captures WHERE id = capture)
WHERE capture IN unnamed;
UPDATE requests SET (namespace, name) = (SELECT namespace, name FROM captures WHERE id = capture)
WHERE capture IN unnamed;
UPDATE containers SET (namespace, pod) = (SELECT namespace, name FROM captures WHERE id = capture)
WHERE capture IN unnamed;
UPDATE container_env SET (namespace, pod) = (SELECT namespace, name FROM captures WHERE id = capture)
WHERE object_id IN unnamed;
UPDATE host_mounts SET (namespace, pod) = (SELECT namespace, name FROM captures WHERE id = capture)
WHERE object_id IN unnamed;
UPDATE pods SET (namespace, name) = (SELECT namespace, name FROM captures WHERE id = object)
WHERE object IN unnamed;
UPDATE daemonsets SET (namespace, name) = (SELECT namespace, name FROM captures WHERE id = object)
WHERE object IN unnamed;
UPDATE nodes SET name = (SELECT name FROM captures WHERE id = object) WHERE name = '';
UPDATE taints SET node = (SELECT name FROM captures WHERE id = capture) WHERE node = '';
UPDATE node_resources SET node = (SELECT name FROM captures WHERE id = capture) WHERE node = '';

UPDATE matches SET pod = name WHERE kind = 'Pod' AND pod = '';
UPDATE sources SET namespace = homes.namespace FROM homes
WHERE sources.namespace = '' AND homes.kind = 'Pod' AND homes.name = sources.pod;
UPDATE matches SET namespace = homes.namespace FROM homes
WHERE matches.namespace = '' AND homes.kind = matches.kind AND homes.name = matches.name;
UPDATE placements SET namespace = homes.namespace FROM homes
WHERE placements.namespace = '' AND homes.kind = 'Pod' AND homes.name = placements.pod;
UPDATE events SET namespace = homes.namespace FROM homes
WHERE events.namespace = '' AND homes.kind = events.kind AND homes.name = events.name;

-- Helm values stand in for a ClusterPolicy that was not captured whole.
CREATE INDEX settings_by_path ON settings (path, origin);
UPDATE settings SET effective = origin = 'ClusterPolicy' OR (
  NOT EXISTS (SELECT 1 FROM captures WHERE kind = 'ClusterPolicy' AND form IN ('object', 'describe'))
  AND path NOT IN (SELECT path FROM settings WHERE origin = 'ClusterPolicy'));
-- Of several ClusterPolicies, the operator gives a status only to the one that it follows.
UPDATE settings SET effective = 0
WHERE capture IN (SELECT id FROM objects WHERE kind = 'ClusterPolicy' AND coalesce(json ->> '$.status.state', 'ignored') = 'ignored')
  AND EXISTS (SELECT 1 FROM objects WHERE kind = 'ClusterPolicy' AND id IN (SELECT capture FROM settings)
              AND json ->> '$.status.state' IN ('ready', 'notReady'));

CREATE INDEX labels_by_key ON labels (kind, key, name);
CREATE INDEX conditions_by_name ON conditions (kind, name, type);
CREATE INDEX containers_by_pod ON containers (pod, name);
CREATE INDEX requests_by_name ON requests (name, kind);
CREATE INDEX placements_by_pod ON placements (pod);

DROP VIEW superseded;
DROP TABLE shown;
DROP TABLE table_homes;
DROP TABLE rivals;
DROP TABLE homes;
DROP TABLE homeless_kinds;
DROP TABLE unnamed;
