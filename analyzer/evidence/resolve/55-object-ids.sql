-- Ties each row to its object. Names were completed as far as the evidence allows, so one that is still ambiguous gets none.
CREATE TEMP TABLE present (kind TEXT, namespace TEXT, name TEXT, id INTEGER, uid TEXT, PRIMARY KEY (name, kind, namespace))
WITHOUT ROWID;
INSERT INTO present
SELECT kind, namespace, name, id, uid FROM objects WHERE latest AND (kind != 'Pod' OR id IN (SELECT object FROM pods));

-- These rows are many, and start with the id of their own capture.
CREATE TEMP TABLE replaced (capture INTEGER PRIMARY KEY, id INTEGER);
INSERT INTO replaced
SELECT o.id, p.id FROM objects o INDEXED BY objects_in_brief LEFT JOIN present p USING (name, kind, namespace) WHERE o.kind = 'Pod' AND p.id IS NOT o.id;
UPDATE container_env SET object_id = (SELECT id FROM replaced r WHERE r.capture = object_id)
WHERE object_id IN (SELECT capture FROM replaced);
UPDATE host_mounts SET object_id = (SELECT id FROM replaced r WHERE r.capture = object_id)
WHERE object_id IN (SELECT capture FROM replaced);
DROP TABLE replaced;
UPDATE sources SET object_id = o.id FROM present o WHERE (o.name, o.kind, o.namespace) = (pod, 'Pod', sources.namespace);
UPDATE requests SET object_id = o.id FROM present o
WHERE (o.name, o.kind, o.namespace) = (requests.name, requests.kind, requests.namespace);
UPDATE matches SET object_id = o.id FROM present o
WHERE (o.name, o.kind, o.namespace) = (matches.name, matches.kind, matches.namespace);
-- An event about a namesake that has since been replaced is not about this object. The kubelet gives a node's name as its UID.
UPDATE events SET object_id = iif(o.kind = 'Node' OR events.uid IN ('', o.uid) OR o.uid = '', o.id, NULL),
  overtaken = NOT (o.kind = 'Node' OR events.uid IN ('', o.uid) OR o.uid = '')
FROM present o WHERE (o.name, o.kind, o.namespace) = (events.name, events.kind, events.namespace);
DROP TABLE present;

CREATE INDEX pods_by_object ON pods (object);
CREATE INDEX pods_by_component ON pods (component, node);
CREATE INDEX pods_by_node ON pods (node);
CREATE INDEX containers_by_object ON containers (object_id, name);
CREATE INDEX requests_by_object ON requests (object_id);
CREATE INDEX events_by_object ON events (object_id, reason);
CREATE INDEX daemonsets_by_name ON daemonsets (name);
CREATE INDEX sources_by_pod ON sources (pod);
CREATE INDEX sources_by_component ON sources (component, node);
