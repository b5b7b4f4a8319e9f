-- A file, or a stretch of one with a single origin: one command of a paste, one container of a combined log.
CREATE TABLE sources (
  id INTEGER PRIMARY KEY,
  input INTEGER,              -- index among the command's inputs
  file TEXT,                  -- path below the input
  line INTEGER,               -- where the stretch starts
  kind TEXT,                  -- what it was taken for
  node TEXT,
  node_by TEXT DEFAULT '',    -- why it has that node: its path, its text (a prompt or a line's prefix), its sosreport,
                              -- its pod, its component (whose only, or only failing, pod is there), or only-node
  namespace TEXT,
  pod TEXT,
  object_id INTEGER,          -- of the pod; NULL if that was not captured
  container TEXT,
  component TEXT DEFAULT '',  -- as in `pods`; 'host' for a node's own logs and commands; '' if unknown
  previous INTEGER,           -- the log of a container's earlier run
  command TEXT,               -- that printed it: as typed, or the equivalent of a layout's file
  host_path TEXT,             -- of a file from a host
  filtered INTEGER,           -- went through grep, head or the like
  file_id INTEGER,            -- the same for all sources of one file; rises in the order of reading
  in_layout INTEGER,          -- the file's place in a known layout says what it is; 0 for a paste or a loose file
  node_in_path INTEGER,       -- the file's path has the name of its node
  program TEXT,               -- that printed it, past sudo, ssh, `kubectl exec` and the like; 'kubectl' for `oc` too
  verb TEXT,                  -- its subcommand: get, describe, logs, install, diag, nvlink, ...
  flags TEXT,                 -- of kubectl or a node's program, each between blanks and without values: ' -q -i '
  client TEXT,                -- kubectl, oc, microk8s, k3s or k0s, if the command used one
  via TEXT,                   -- the last step to the program: ssh, debug-node, exec or run (a container), or ''
  in_container INTEGER,       -- a container's log, or printed inside a container without `chroot /host`
  target TEXT,                -- what stands for the pod's name: NAME of `logs ds/NAME` or `logs -l app=NAME`
  kept_lines TEXT             -- 'LINE' REGEXP kept_lines if a grep would have let LINE through; NULL if cut otherwise
);

-- Parts of the input that could not be read.
CREATE TABLE damage (
  source INTEGER, line INTEGER,
  message TEXT,
  refused INTEGER  -- 1 if it is past one of gpugather's limits
);
CREATE INDEX damage_by_source ON damage (source);

-- What was looked for. Only 'complete' lets a rule conclude that something is absent.
CREATE TABLE coverage (
  source INTEGER, line INTEGER,
  what TEXT,       -- a Kubernetes kind, or log, probe, pci, modules, kernel-log, audit, nvidia-smi, runtime-config, ...
  state TEXT,      -- complete, partial (named objects, filtered or cut output) or failed
  node TEXT,
  namespace TEXT,  -- '*' for all namespaces and for cluster-wide kinds, '' if unknown
  reason TEXT      -- why it failed
);
CREATE INDEX coverage_by_what ON coverage (what, node);
