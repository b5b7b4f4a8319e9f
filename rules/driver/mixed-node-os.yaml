id: driver.mixed-node-os
title: The driver image is for another OS release than this node runs
severity: critical
stage: driver
patterns:
  no_headers: ':kernel_unresolved'
detect:
  - query: |
      WITH release AS MATERIALIZED (
        SELECT name AS node, source, line, object, os_image,
               IFNULL('ubuntu' || capture(os_image, '^Ubuntu (\d+\.\d+)'),
                      'rhel' || capture(os_image, '^Red Hat Enterprise Linux (\d+)')) AS os
        FROM nodes WHERE os_image != ''),
      image AS MATERIALIZED (
        SELECT object_id, source, image_line AS line, capture(image, '-(ubuntu\d+\.\d+|rhel\d+)[\d.]*$') AS os
        FROM containers WHERE component = 'driver' AND name = 'nvidia-driver-ctr')
      SELECT p.node, i.source, i.line, r.source AS source2, r.os_image, i.os AS image_os,
             IFNULL(line_of(r.object, '$.status.nodeInfo.osImage'), r.line) AS line2
      FROM pods p JOIN release r ON r.node = p.node JOIN image i ON i.object_id = p.object
      WHERE NOT p.healthy AND p.restarts > 0 AND i.os != r.os
    confidence: confirmed
    detail: The node runs {{os_image}}, and its failing driver pod has the image for {{image_os}}.
  - query: |
      WITH driver AS MATERIALIZED (
        SELECT p.*, n.os_image, n.source AS node_source, n.line AS node_line, n.object AS node_object,
               capture(n.os_image, '^(Ubuntu \d+\.\d+|\D+\d+)') AS os
        FROM pods p JOIN nodes n ON n.name = p.node
        WHERE p.component = 'driver' AND p.name REGEXP '^nvidia-driver-daemonset-\w{5}$')
      SELECT node, node_source AS source, IFNULL(line_of(node_object, '$.status.nodeInfo.osImage'), node_line) AS line,
             source AS source2, line AS line2, os_image,
             (SELECT os FROM driver WHERE healthy LIMIT 1) AS image_os
      FROM driver
      WHERE NOT healthy AND image_os IS NOT NULL AND os NOT IN (SELECT os FROM driver WHERE healthy)
        AND (restarts > 0 OR node IN (SELECT node FROM current_matches WHERE signature = :no_headers))
        AND status NOT GLOB 'Init:*'
    confidence: likely
    detail: One DaemonSet serves all nodes. It works on {{image_os}} and fails on this node's {{os_image}}.
explains: [driver.kernel-headers-unavailable]
why: >-
  Under a ClusterPolicy one driver image runs on every GPU node, chosen by the OS labels of just one of them. A node on
  another release gets an image whose repositories do not have its kernel. Adding one node can thus break the others.
fix:
  - text: >-
      Upgrade the operator to v26.7.0 first, and wait until the ClusterPolicy is ready. An earlier one would delete every driver pod
      at once in the next step.
    upgrade: v26.7.0
  - text: Only from v26.7.0, switch to NVIDIADriver resources, which make a DaemonSet for each OS release. Without the chart, create one first.
    set: {driver.nvidiaDriverCRD.enabled: true, driver.nvidiaDriverCRD.deployDefaultCR: true, driver.upgradePolicy.autoUpgrade: true}
  - or: Bring all GPU nodes to one release.
    impact: reboots
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/gpu-operator/issues/328
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/release-notes.rst
tests:
  - name: it fails only on the other release
    fires: true
    nodes: [gpu-2]
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {nvidia.com/gpu.present: "true"}
        status: {nodeInfo: {osImage: Ubuntu 24.04.1 LTS}}
      gpu-2.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-2
          labels: {nvidia.com/gpu.present: "true"}
        status: {nodeInfo: {osImage: Ubuntu 22.04.4 LTS}}
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                            READY   STATUS             RESTARTS   AGE   IP         NODE
        nvidia-driver-daemonset-5tq9w   1/1     Running            0          1h    10.0.0.2   gpu-1
        nvidia-driver-daemonset-h7c2x   0/1     CrashLoopBackOff   9          1h    10.0.0.3   gpu-2
  - name: point releases are one release
    fires: false
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {nvidia.com/gpu.present: "true"}
        status: {nodeInfo: {osImage: Ubuntu 22.04.1 LTS}}
      gpu-2.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-2
          labels: {nvidia.com/gpu.present: "true"}
        status: {nodeInfo: {osImage: Ubuntu 22.04.4 LTS}}
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                            READY   STATUS             RESTARTS   AGE   IP         NODE
        nvidia-driver-daemonset-5tq9w   1/1     Running            0          1h    10.0.0.2   gpu-1
        nvidia-driver-daemonset-h7c2x   0/1     CrashLoopBackOff   9          1h    10.0.0.3   gpu-2
  - name: the image is for another release
    fires: true
    confidence: confirmed
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-driver-daemonset-b2c4d}
        spec:
          nodeName: gpu-1
          containers: [{name: nvidia-driver-ctr, image: 'nvidia/driver:570.86.15-ubuntu24.04'}]
        status:
          phase: Running
          containerStatuses:
            - {name: nvidia-driver-ctr, ready: false, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}}
      node.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
        status: {nodeInfo: {osImage: Ubuntu 22.04.5 LTS}}
