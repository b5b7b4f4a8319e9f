-- Every capture of every Kubernetes object. `describe` text, `get` rows and fragments are put in the API's shape.
-- Helm values have the kind HelmValues, and a `helm list` row HelmRelease. In the tables below, `capture` is the id of
-- the capture that a row was read from, and `object_id` that of the latest capture of its object: join on that, since
-- names repeat across namespaces.
CREATE TABLE objects (
  source INTEGER, line INTEGER,
  id INTEGER PRIMARY KEY,    -- for line_of(id, '$.json.path')
  kind TEXT,
  api_group TEXT,
  namespace TEXT,
  name TEXT,
  form TEXT,                 -- object, describe, table or fragment
  generation INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  latest INTEGER DEFAULT 1,  -- 1 on one capture per object: the newest, and of those the fullest
  version INTEGER,           -- resourceVersion
  time INTEGER,              -- the newest Unix time in its status
  standing INTEGER DEFAULT 1,  -- among the captures of its object, from 1 for the latest
  uid TEXT,
  json TEXT,                 -- a table row's cells are under `columns`, and the events of `describe` under `events`
  lines TEXT                 -- packed, for line_of
);
CREATE INDEX objects_by_name ON objects (kind, name);

-- One row per node that the evidence names. If host evidence names none, it has a row named ''.
CREATE TABLE nodes (
  source INTEGER, line INTEGER,
  name TEXT,
  object INTEGER,         -- NULL if only a pod, a path or a prompt names it
  has_gpu INTEGER,        -- labels, resources, PCI devices or GPU components say so
  workload TEXT,          -- in effect: container, vm-passthrough or vm-vgpu
  ready INTEGER,          -- NULL if unknown
  unschedulable INTEGER,
  kernel TEXT,
  os_image TEXT,
  runtime TEXT,           -- containerd://1.7.2
  kubelet TEXT,
  architecture TEXT,
  platform TEXT,          -- openshift, gke, eks, aks, k3s, rke2, k0s, microk8s, talos, bottlerocket or ''
  labels_known INTEGER,   -- all its labels were captured
  resources_known INTEGER,  -- all its allocatable resources were
  provider TEXT           -- providerID
);
CREATE INDEX nodes_by_name ON nodes (name);

-- Labels of the latest capture of any object.
CREATE TABLE labels (
  source INTEGER, line INTEGER, kind TEXT, namespace TEXT, name TEXT, key TEXT, value TEXT, capture INTEGER
);

-- Conditions of the latest capture of any object.
CREATE TABLE conditions (
  source INTEGER, line INTEGER, kind TEXT, namespace TEXT, name TEXT, type TEXT, status TEXT, reason TEXT, message TEXT,
  capture INTEGER,
  since INTEGER  -- Unix time of its last change
);

-- Taints of nodes.
CREATE TABLE taints (source INTEGER, line INTEGER, node TEXT, key TEXT, value TEXT, effect TEXT, capture INTEGER);

-- Extended resources of nodes (names with a slash).
CREATE TABLE node_resources (
  source INTEGER, line INTEGER,  -- of the allocatable figure
  node TEXT, resource TEXT, capacity INTEGER, allocatable INTEGER, allocated INTEGER, capture INTEGER
);

-- One row per pod, merged from its captures.
CREATE TABLE pods (
  source INTEGER, line INTEGER,  -- of the field that best shows its state
  object INTEGER,
  namespace TEXT,
  name TEXT,
  node TEXT,
  component TEXT,      -- one of `components`: workload if it asks for a GPU, other if it is none of the stacks'
  phase TEXT,
  status TEXT,         -- as `kubectl get pods` prints it
  healthy INTEGER,     -- Ready or Succeeded; NULL if unknown, or if it is Ready between two crashes
  restarts INTEGER,
  age INTEGER,         -- seconds, at the newest time in the evidence
  runtime_class TEXT,  -- '' if none, NULL if unknown
  owner_kind TEXT,
  owner_name TEXT,
  created INTEGER,     -- Unix time
  restarted INTEGER    -- seconds since its last restart
);
CREATE INDEX pods_by_name ON pods (name);

-- Where a node's description or an event says that a pod runs.
CREATE TABLE placements (source INTEGER, line INTEGER, namespace TEXT, pod TEXT, node TEXT);

-- Containers of pods, init containers included.
CREATE TABLE containers (
  source INTEGER, line INTEGER,  -- of its state's reason, or of its name
  namespace TEXT, pod TEXT, node TEXT, component TEXT,
  name TEXT,
  init INTEGER,
  position INTEGER,              -- in starting order
  image TEXT, image_line INTEGER,
  privileged INTEGER,            -- NULL if unknown
  ready INTEGER,
  restarts INTEGER,
  state TEXT,                    -- waiting, running, terminated or ''
  reason TEXT, message TEXT, exit_code INTEGER,
  last_reason TEXT, last_message TEXT, last_exit_code INTEGER, last_line INTEGER,
  last_finished INTEGER,         -- Unix time
  memory_limit TEXT,
  capture INTEGER,
  started INTEGER, last_started INTEGER,  -- Unix times of its present and its last run
  object_id INTEGER
);

-- Environment variables of pods' containers.
CREATE TABLE container_env (
  source INTEGER, line INTEGER, namespace TEXT, pod TEXT, container TEXT, name TEXT, value TEXT, capture INTEGER,
  object_id INTEGER
);

-- Host paths that pods mount.
CREATE TABLE host_mounts (
  source INTEGER, line INTEGER, namespace TEXT, pod TEXT, volume TEXT, path TEXT, capture INTEGER, object_id INTEGER
);

-- Extended resources that pods, VMs and VMIs ask for.
CREATE TABLE requests (
  source INTEGER, line INTEGER, kind TEXT, namespace TEXT, name TEXT, resource TEXT, amount INTEGER, capture INTEGER,
  object_id INTEGER
);

-- One row per DaemonSet, merged from its captures.
CREATE TABLE daemonsets (
  source INTEGER, line INTEGER,
  object INTEGER, namespace TEXT, name TEXT, component TEXT,
  desired INTEGER, current INTEGER, ready INTEGER, updated INTEGER,
  node_selector TEXT,  -- JSON object; NULL if unknown
  tolerations TEXT     -- JSON array; NULL if unknown
);

-- One row per DaemonSet, Deployment, ReplicaSet, StatefulSet and Job.
CREATE TABLE controllers (
  source INTEGER, line INTEGER, object INTEGER PRIMARY KEY, kind TEXT, namespace TEXT, name TEXT, component TEXT,
  wanted INTEGER, existing INTEGER, ready INTEGER  -- numbers of its pods; NULL if unknown
);

-- Events from lists, tables and `describe`.
CREATE TABLE events (
  source INTEGER, line INTEGER,
  kind TEXT, namespace TEXT, name TEXT,  -- of the object that it is about
  node TEXT, component TEXT,
  type TEXT, reason TEXT, message TEXT, count INTEGER,
  time INTEGER,                          -- Unix time of its last occurrence
  age INTEGER,                           -- seconds since then
  first_time INTEGER,
  container TEXT,
  uid TEXT,                              -- of the object, if the event says
  object_id INTEGER,                     -- NULL if that object was not captured
  overtaken INTEGER DEFAULT 0            -- it is history: see current_events
);

-- Scalars of the ClusterPolicy's spec and of the Helm values, by dotted path such as `driver.enabled`.
CREATE TABLE settings (
  source INTEGER, line INTEGER,
  origin TEXT,       -- ClusterPolicy or HelmValues
  path TEXT,         -- a list item reads `toolkit.env[0].name`
  value TEXT,        -- a boolean is 'true' or 'false'
  effective INTEGER, -- from the ClusterPolicy, or from the Helm values where that was not captured
  capture INTEGER
);

-- Entries of permittedHostDevices in KubeVirt and HyperConverged objects.
CREATE TABLE permitted_devices (
  source INTEGER, line INTEGER,
  origin TEXT,    -- the kind that lists it
  type TEXT,      -- pci or mediated
  selector TEXT,  -- 10de:1eb8 in lower case, or the mediated type's name
  resource TEXT,
  external INTEGER,
  capture INTEGER
);

-- One row: the newest Unix time in the evidence, or NULL.
CREATE TABLE clock (now INTEGER);
