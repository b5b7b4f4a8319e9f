id: driver.mofed-host-check-inverted
title: k8s-driver-manager v0.9.0 never sees the host's MOFED driver
severity: critical
stage: driver
patterns:
  waiting: 'Waiting for MOFED to be installed'
  faulty_release: ['k8s-driver-manager:v0\.9\.0\b', 'gpu-operator[:-]v25\.10\.0\b']
detect:
  - query: |
      WITH faulty AS (
        SELECT source, image_line AS line FROM containers WHERE image REGEXP 'k8s-driver-manager:v0\.9\.0\b|gpu-operator:v25\.10\.0\b'
        UNION ALL SELECT source, line FROM settings WHERE effective AND path = 'driver.manager.version' AND value = 'v0.9.0'
        UNION ALL SELECT source, line FROM objects WHERE kind = 'HelmRelease' AND json REGEXP 'gpu-operator.*v25\.10\.0\b'
        UNION ALL SELECT source, line FROM labels WHERE key = 'helm.sh/chart' AND value = 'gpu-operator-v25.10.0'
        UNION ALL SELECT source, line FROM matches WHERE signature = :faulty_release
        LIMIT 1),
      host_mofed AS (
        SELECT source, line FROM settings WHERE effective AND path = 'driver.rdma.useHostMofed' AND value = 'true'
        UNION ALL SELECT source, line FROM container_env WHERE name = 'USE_HOST_MOFED' AND value = 'true'
        LIMIT 1)
      SELECT m.node, m.source, m.line, f.source AS source2, f.line AS line2, h.source AS source3, h.line AS line3
      FROM current_matches m, faulty f, host_mofed h
      WHERE m.signature = :waiting AND m.count > 1
        AND EXISTS (SELECT 1 FROM tails WHERE source = m.source AND from_end = 0 AND text LIKE '%for MOFED to be%')
        AND NOT EXISTS (SELECT 1 FROM containers WHERE object_id = m.object_id AND image REGEXP 'k8s-driver-manager:v'
                          AND image NOT REGEXP ':v0\.9\.0\b')
    confidence: confirmed
    detail: The driver manager is v0.9.0, useHostMofed is set, and it keeps waiting for MOFED.
  - query: |
      SELECT c.node, c.source, c.image_line AS line, s.source AS source2, s.line AS line2, c.pod FROM containers c
      JOIN settings s ON s.effective AND s.path = 'driver.rdma.useHostMofed' AND s.value = 'true'
      WHERE c.image REGEXP 'k8s-driver-manager:v0\.9\.0\b' AND c.state = 'running' AND c.restarts = 0
        AND c.object_id IN (SELECT object FROM pods WHERE component = 'driver' AND age > 600)
        AND NOT EXISTS (SELECT 1 FROM sources WHERE object_id = c.object_id AND container = 'k8s-driver-manager')
    confidence: likely
    detail: useHostMofed is set, and the v0.9.0 driver manager of {{pod}} does not finish.
explains: [driver.mofed-not-ready, driver.paused-labels-stuck]
why: >-
  This release, shipped with operator v25.10.0, has its two checks swapped. With useHostMofed it waits for a file that only
  the Network Operator's driver container writes.
fix:
  - text: Upgrade the operator to v25.10.1 or later.
    upgrade: v25.10.1
  - or: Use the driver manager of that release.
    set: {driver.manager.repository: nvcr.io/nvidia/cloud-native, driver.manager.image: k8s-driver-manager, driver.manager.version: v0.9.1}
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/k8s-driver-manager/issues/123
tests:
  - name: v0.9.0 with the host's MOFED
    fires: true
    files:
      policy.yaml: |
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {driver: {manager: {version: v0.9.0}, rdma: {enabled: true, useHostMofed: true}}}
      manager.log: &waiting |
        level=info msg="Waiting for MOFED to be installed..."
        level=info msg="Waiting for MOFED to be installed..."
  - name: the fixed release
    fires: false
    files:
      policy.yaml: |
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {driver: {manager: {version: v0.9.1}, rdma: {enabled: true, useHostMofed: true}}}
      manager.log: *waiting
  - name: no log, but the manager never finishes
    fires: true
    files:
      pods.txt: |
        NAME                            READY   STATUS     RESTARTS   AGE   NODE
        nvidia-driver-daemonset-b2c4d   0/1     Init:0/1   0          50m   gpu-1
      values.txt: |
        USER-SUPPLIED VALUES:
        driver:
          rdma:
            useHostMofed: true
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-driver-daemonset-b2c4d}
        spec:
          nodeName: gpu-1
          initContainers: [{name: k8s-driver-manager, image: 'nvidia/k8s-driver-manager:v0.9.0'}]
          containers: [{name: nvidia-driver-ctr}]
        status:
          phase: Pending
          initContainerStatuses:
            - {name: k8s-driver-manager, ready: false, restartCount: 0, state: {running: {}}}
