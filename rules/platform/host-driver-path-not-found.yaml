id: platform.host-driver-path-not-found
title: The host has a driver, but not where the validator looks
severity: critical
stage: driver
detect:
  - query: |
      WITH host_driver AS MATERIALIZED (
        SELECT node, source, line FROM host_drivers
        -- GKE's plugin advertises GPUs only once Google's installer has put a driver in place.
        UNION ALL SELECT node, source, line FROM node_resources
        WHERE resource = 'nvidia.com/gpu' AND allocatable > 0 AND node IN (SELECT name FROM nodes WHERE platform = 'gke')
          AND node IN (SELECT node FROM pods WHERE component = 'toolkit')),
      stuck AS (
        SELECT node, source, line, 0 AS rank FROM current_matches m WHERE signature = :waiting_for_driver
          AND EXISTS (SELECT 1 FROM tails WHERE source = m.source AND from_end < 6 AND text REGEXP 'validate the driver|chroot: |driver-ctr-ready')
        UNION ALL
        SELECT node, source, line, 1 FROM containers
        WHERE name = 'driver-validation' AND state = 'running'
          AND object_id IN (SELECT object FROM pods WHERE age > 600)
          AND EXISTS (SELECT 1 FROM settings WHERE effective AND path = 'driver.enabled' AND value = 'false')
        UNION ALL
        SELECT node, source, line, 2 FROM pods WHERE component = 'toolkit' AND status GLOB 'Init:0/*' AND age > 600
          AND NOT EXISTS (SELECT 1 FROM containers WHERE object_id = object UNION ALL SELECT 1 FROM events WHERE object_id = object AND type = 'Warning')
          AND EXISTS (SELECT 1 FROM settings WHERE effective AND path = 'driver.enabled' AND value = 'false')
        UNION ALL
        SELECT p.node, p.source, p.line, 2 FROM pods p JOIN nodes n ON n.name = p.node
        WHERE n.platform = 'talos' AND p.component = 'validator' AND p.status GLOB 'Init:0/*' AND p.age > 600
          AND NOT EXISTS (SELECT 1 FROM containers WHERE object_id = p.object UNION ALL SELECT 1 FROM events WHERE object_id = p.object AND type = 'Warning'))
      SELECT s.node, s.source, s.line, min(s.rank) AS rank, h.source AS source2, h.line AS line2,
             o.source AS source3, o.line AS line3
      FROM stuck s JOIN host_driver h ON h.node = s.node
        OR h.node = '' AND NOT EXISTS (SELECT 1 FROM pods WHERE component IN ('toolkit', 'validator') AND healthy)
      LEFT JOIN settings o ON o.effective AND o.path = 'driver.enabled' AND o.value = 'false'
      WHERE s.node NOT IN (SELECT node FROM pods WHERE component = 'driver'
                           UNION SELECT node FROM sources WHERE component = 'driver')
        AND s.node NOT IN (SELECT node FROM matches WHERE signature IN (:host_driver_refused, :driver_validated) AND NOT previous)
        AND s.node NOT IN vm_nodes
        AND (NOT EXISTS (SELECT 1 FROM settings WHERE effective AND path = 'driver.enabled' AND value = 'true')
             OR s.node IN (SELECT node FROM node_labels WHERE key = 'nvidia.com/gpu.deploy.driver'
                           AND value != 'true'))
      GROUP BY s.node
    confidence: likely
    detail: driver-validation keeps waiting for a driver, although the node has one of its own.
explains: [runtime.handler-not-configured]
why: >-
  driver-validation accepts a host driver only if nvidia-smi is at a path that it knows, and otherwise waits for one
  under hostPaths.driverInstallDir. On Talos, Gentoo and hosts with unusual links neither holds, so it retries for ever
  and every GPU pod waits behind it.
fix:
  - text: Link nvidia-smi into /usr/bin, if that is writable and has none.
    on_node: sudo ln -s "$(command -v nvidia-smi)" /usr/bin/nvidia-smi
    when: not talos
  - or: From operator v24.6.0, name a root that has nvidia-smi and libnvidia-ml.so.1 in the usual subdirectories.
    set: {hostPaths.driverInstallDir: '{{driver_root}}'}
    when: operator >= v24.6.0
  - or: Upgrade to operator v26.7.0 or later, which also searches /usr/sbin, /bin, /sbin and /opt/bin and follows links.
    upgrade: v26.7.0
  - or: On a Talos release without such a root, use the standalone device plugin with runtimeClassName=nvidia in place of the operator.
    impact: restarts
    when: talos
find:
  driver_root: {text: the folder above bin/nvidia-smi, on_node: 'sudo find / -xdev -name nvidia-smi'}
verify:
  text: The GPU components on the node become Ready.
  ready: all
references:
  - https://github.com/NVIDIA/gpu-operator/issues/1687
  - https://github.com/NVIDIA/gpu-operator/issues/1276
  - https://github.com/NVIDIA/gpu-operator/pull/2611
tests:
  - name: the module is loaded
    fires: true
    files:
      policy.yaml: |
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {driver: {enabled: false}}
      validator.log: &loop |
        level=info msg="Attempting to validate a driver container installation"
        level=warning msg="failed to validate the driver, retrying after 5 seconds\n"
      host.txt: &loaded |
        $ lsmod
        Module                  Size  Used by
        nvidia              54386688  2
  - name: a Talos node
    fires: true
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {nvidia.com/gpu.present: "true"}
        status: {nodeInfo: {osImage: Talos (v1.11.0)}}
      validator.log: *loop
  - name: nothing is known about the host
    fires: false
    files:
      policy.yaml: |
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {driver: {enabled: false}}
      validator.log: *loop
  - name: a driver pod is at work
    fires: false
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                            READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-driver-daemonset-5tq9w   0/1     Running   0          3m    10.0.0.2   gpu-1
      validator.log: *loop
      host.txt: *loaded
  - name: nvidia-smi was found and failed
    fires: false
    files:
      validator.log: |
        level=info msg="No pre-installed driver detected on the host: exit status 14"
        level=warning msg="failed to validate the driver, retrying after 5 seconds\n"
      host.txt: *loaded
  - name: the loop ended
    fires: false
    files:
      validator.log: |
        chroot: failed to run command 'nvidia-smi': No such file or directory
        all validations are successful
      host.txt: *loaded
  - name: an older validator waits for a driver container
    fires: true
    files:
      validator.log: |
        stat: cannot statx '/run/nvidia/validations/.driver-ctr-ready': No such file or directory
        command failed, retrying after 5 seconds
      values.txt: |
        USER-SUPPLIED VALUES:
        driver:
          enabled: false
      smi.txt: |
        GPU 0: Tesla T4 (UUID: GPU-00000000-0000-0000-0000-000000000001)
  - name: nvidia-smi names no node, and both nodes are stuck
    fires: true
    nodes: [gpu-1, gpu-2]
    files:
      pods.txt: |
        NAME                                       READY   STATUS     RESTARTS   AGE   NODE
        nvidia-container-toolkit-daemonset-b2c4d   0/1     Init:0/1   0          50m   gpu-1
        nvidia-container-toolkit-daemonset-f6g8h   0/1     Init:0/1   0          50m   gpu-2
      toolkit.txt: |
        $ kubectl logs nvidia-container-toolkit-daemonset-b2c4d -c driver-validation
        failed to validate the driver, retrying after 5 seconds
      values.txt: |
        USER-SUPPLIED VALUES:
        driver:
          enabled: false
      smi.txt: |
        GPU 0: Tesla T4 (UUID: GPU-00000000-0000-0000-0000-000000000001)
  - name: only the pod list of a Talos node
    fires: true
    files:
      pods.txt: |
        NAME                              READY   STATUS     RESTARTS   AGE   NODE
        nvidia-operator-validator-b2c4d   0/1     Init:0/4   0          50m   gpu-1
      node.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
        status: {nodeInfo: {osImage: Talos (v1.9.2)}}
