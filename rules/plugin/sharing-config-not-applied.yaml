id: plugin.sharing-config-not-applied
title: The GPU sharing configuration has not reached the device plugin
severity: warning
stage: allocatable
patterns:
  empty: '"timeSlicing": \{\}'
  fallback: 'No value set and no default set\. Attempting fallback strategies'
  sharing_block: '^\s*(timeSlicing|mps):\s*$'
  replicas: '^\s*(- )?replicas: ([2-9]|\d\d+)\s*$'
  selected: ['Updating to config: \S', '"replicas": \d+']
detect:
  - log: 'specified config (?P<key>\S+) does not exist'
    in: [device-plugin, gfd, mps]
    unless_later: 'Successfully updated to'
    confidence: confirmed
    detail: The node selects the key "{{key}}", which the plugin's ConfigMap does not have.
  - query: |
      WITH intended AS MATERIALIZED (
        SELECT o.source, line_of(o.id, '$.data."' || d.key || '"') AS line, o.name,
               capture(d.value, 'replicas"?: *(\d+)') AS replicas
        FROM objects o, json_each(o.json, '$.data') d
        WHERE o.kind = 'ConfigMap' AND o.latest AND d.value REGEXP '(?s)(timeSlicing|mps)"?:.*replicas"?: *([2-9]|\d\d)'
        UNION ALL
        SELECT source, line, 'The Helm release', capture(value, 'replicas: *(\d+)') FROM settings
        WHERE path GLOB 'devicePlugin.config.data*' AND value REGEXP '(?s)(timeSlicing|mps):.*replicas: *([2-9]|\d\d)'
        UNION ALL
        SELECT source, line, 'The configuration file', capture(matched, '(\d+)') FROM matches
        WHERE signature = :replicas AND source IN (SELECT source FROM matches WHERE signature = :sharing_block)
        ORDER BY 4 LIMIT 1),
      unshared AS (
        SELECT node, source, line FROM matches WHERE signature IN (:empty, :fallback) AND NOT previous
          AND component IN ('', 'device-plugin') AND source NOT IN (SELECT source FROM matches WHERE signature = :selected)
        UNION ALL
        SELECT name, source, line FROM labels WHERE kind = 'Node' AND key = 'nvidia.com/gpu.replicas' AND value = '1'
        UNION ALL
        SELECT r.node, r.source, r.line FROM node_resources r
        LEFT JOIN labels c ON c.kind = 'Node' AND c.key = 'nvidia.com/gpu.count' AND c.name = r.node
        WHERE r.resource = 'nvidia.com/gpu' AND r.allocatable > 0
          AND COALESCE(r.capacity = CAST(c.value AS INTEGER),
                       r.capacity = (SELECT count(*) FROM gpus g WHERE g.node = r.node HAVING count(*) > 0),
                       r.capacity < (SELECT CAST(replicas AS INTEGER) FROM intended))),
      shared AS MATERIALIZED (
        SELECT name AS node FROM labels WHERE kind = 'Node' AND key GLOB 'nvidia.com/*.replicas' AND CAST(value AS INTEGER) > 1
        UNION SELECT node FROM matches WHERE signature = :selected AND matched GLOB '"replicas*' AND NOT previous
        UNION SELECT node FROM node_resources WHERE resource GLOB 'nvidia.com/*.shared' AND allocatable > 0),
      -- Nodes may be left unshared on purpose: by their label, or because only other nodes were given one.
      chosen AS MATERIALIZED (
        SELECT l.name AS node, l.value IN (
          SELECT d.key FROM objects o, json_each(o.json, '$.data') d
          WHERE o.kind = 'ConfigMap' AND d.value NOT LIKE '%replicas%') AS opted_out
        FROM labels l WHERE l.kind = 'Node' AND l.key = 'nvidia.com/device-plugin.config')
      SELECT u.node, u.source, u.line, i.source AS source2, i.line AS line2, i.name AS config
      FROM unshared u, intended i
      WHERE u.node NOT IN shared AND u.node NOT IN (SELECT node FROM chosen WHERE opted_out)
        AND (u.node IN (SELECT node FROM chosen) OR NOT EXISTS (SELECT 1 FROM shared))
      GROUP BY u.node
    confidence: likely
    detail: '{{config}} asks for shared GPUs, but the node offers only whole ones.'
  - query: |
      SELECT m.node, m.source, m.line, s.source AS source2, s.line AS line2, s.value AS config
      FROM matches m JOIN settings s ON s.effective AND s.path = 'devicePlugin.config.name' AND s.value != ''
      WHERE m.signature = :fallback AND NOT m.previous
        AND m.node NOT IN (SELECT node FROM matches WHERE signature = :selected)
        AND NOT EXISTS (SELECT 1 FROM node_labels WHERE key = 'nvidia.com/device-plugin.config')
      GROUP BY m.node
    confidence: likely
    detail: The plugin is given the ConfigMap {{config}}, but neither a default nor a node label selects a key in it.
  - query: |
      SELECT o.source, line_of(o.id, '$.data."' || d.key || '"') AS line, o.name AS config
      FROM objects o, json_each(o.json, '$.data') d
      WHERE o.kind = 'ConfigMap' AND o.latest AND d.value REGEXP '(?m)^flags:\n(?: .*\n)*? +renameByDefault: *true'
        AND NOT EXISTS (SELECT 1 FROM node_resources WHERE resource GLOB 'nvidia.com/*.shared')
    confidence: confirmed
    detail: '{{config}} has renameByDefault under flags, where the plugin ignores it.'
breaks: [device-plugin, allocatable]
follows: [driver]
why: >-
  The plugin reads one key of one ConfigMap, chosen by a node label or a default. If the ConfigMap is not named, no key is
  selected, or the pods were not restarted after an edit, it runs with an empty configuration and advertises whole GPUs.
fix:
  - text: >-
      Name the ConfigMap {{configmap}}, which must be in the plugin's namespace, and its default key. The node label
      nvidia.com/device-plugin.config chooses another key.
    set: {devicePlugin.config.name: '{{configmap}}', devicePlugin.config.default: '{{config_key}}'}
  - or: If both are set and the ConfigMap was edited, restart the plugin. renameByDefault belongs under sharing.timeSlicing, not flags.
    restart: device-plugin
find:
  configmap:
    text: the ConfigMap with the sharing configuration
    query: |
      SELECT name FROM objects WHERE kind = 'ConfigMap' AND latest AND json -> '$.data' REGEXP 'timeSlicing|mps:'
      UNION ALL SELECT value FROM settings WHERE path = 'devicePlugin.config.name' AND effective AND value != ''
    command: '{{kubectl}} get configmaps -A'
  config_key:
    text: a key of that ConfigMap
    query: |
      SELECT min(d.key) FROM objects o, json_each(o.json, '$.data') d WHERE o.kind = 'ConfigMap' AND o.latest AND o.name = :configmap
      HAVING count(*) = 1
    command: '{{kubectl}} -n {{operator_namespace}} describe configmap {{configmap}}'
verify:
  - text: Feature discovery labels the node with more than one replica.
    command: "{{kubectl}} get node {{node}} --show-labels | grep -Eo 'nvidia.com/[^,]*replicas=([2-9]|[1-9][0-9]+)'"
    when: operator
  - text: The node advertises its GPUs times the replicas, as nvidia.com/gpu or nvidia.com/gpu.shared.
    offers: any
references:
  - https://github.com/NVIDIA/k8s-device-plugin/issues/615
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/gpu-sharing.rst
tests:
  - name: the plugin runs with an empty configuration
    fires: true
    files:
      config.yaml: &config |
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: sharing, namespace: gpu-operator}
        data:
          any: |
            version: v1
            sharing: {timeSlicing: {resources: [{name: nvidia.com/gpu, replicas: 4}]}}
      plugin.log: &empty |
        I0304 10:00:01.000001       1 main.go:279] Running with config:
            "timeSlicing": {}
  - name: the selected key is missing
    fires: true
    says: a100
    files:
      manager.log: |
        E0304 10:00:01.000001       1 main.go:190] specified config a100 does not exist
  - name: no sharing was asked for
    fires: false
    files:
      plugin.log: *empty
  - name: only another node is meant to share
    fires: false
    files:
      config.yaml: *config
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {nvidia.com/gpu.replicas: "1"}
      gpu-2.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-2
          labels: {nvidia.com/gpu.replicas: "4", nvidia.com/device-plugin.config: any}
  - name: the configuration is a plain file
    fires: true
    files:
      config.txt: |
        version: v1
        sharing:
          timeSlicing:
            resources:
            - name: nvidia.com/gpu
              replicas: 10
      plugin.log: *empty
  - name: fewer GPUs than replicas
    fires: true
    nodes: [gpu-1]
    files:
      config.yaml: *config
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {kubernetes.io/os: linux}
        status: {capacity: {nvidia.com/gpu: "1"}, allocatable: {nvidia.com/gpu: "1"}}
  - name: the replicas are advertised
    fires: false
    files:
      config.yaml: *config
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {nvidia.com/gpu.count: "1"}
        status: {capacity: {nvidia.com/gpu: "4"}, allocatable: {nvidia.com/gpu: "4"}}
  - name: renameByDefault is misplaced
    fires: true
    says: under flags
    files:
      config.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: sharing, namespace: gpu-operator}
        data:
          any: |
            flags:
              migStrategy: none
              renameByDefault: true
  - name: as many GPUs as nvidia-smi lists
    fires: true
    files:
      config.yaml: |
        sharing:
          timeSlicing:
            resources:
            - name: nvidia.com/gpu
              replicas: 2
      smi.txt: |
        GPU 0: Tesla T4 (UUID: GPU-00000000-0000-0000-0000-000000000001)
        GPU 1: Tesla T4 (UUID: GPU-00000000-0000-0000-0000-000000000002)
      node.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
        status: {capacity: {nvidia.com/gpu: "2"}, allocatable: {nvidia.com/gpu: "2"}}
  - name: a ConfigMap with no key selected
    fires: true
    files:
      values.txt: |
        USER-SUPPLIED VALUES:
        devicePlugin:
          config:
            name: slices
      manager.log: |
        No value set and no default set. Attempting fallback strategies: [empty]
