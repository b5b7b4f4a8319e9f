id: driver.mofed-not-ready
title: The driver pod waits for a MOFED driver that is not there
severity: critical
stage: driver
patterns:
  waiting:
    - 'Waiting for MOFED to be installed'
    - 'cannot statx? .{1,3}/run/mellanox/drivers/\.driver-ready'
detect:
  - query: |
      SELECT m.node, m.source, m.line, m.matched AS focus FROM current_matches m
      WHERE m.signature = :waiting AND m.count > 1
        AND EXISTS (SELECT 1 FROM tails WHERE source = m.source AND from_end = 0
                         AND text REGEXP 'for MOFED to be|\.driver-ready|command failed, retrying')
        AND coalesce(m.object_id, 0) NOT IN (SELECT object FROM pods WHERE age < 600 OR status NOT GLOB 'Init:*')
        AND m.node NOT IN (SELECT node FROM settled_components WHERE component = 'driver' AND settled)
        -- The Network Operator's pod needs some minutes to build its driver.
        AND m.node NOT IN (SELECT node FROM pods WHERE name GLOB '*ofed-*' AND age < 900 AND restarts = 0)
    confidence: likely
    detail: The log ends in a repeated wait for the network driver.
  - query: |
      SELECT node, source, line, pod FROM containers
      WHERE name = 'mofed-validation' AND state = 'running' AND object_id IN (SELECT object FROM pods WHERE age > 900)
    confidence: likely
    detail: '{{pod}} has been in mofed-validation for more than a quarter of an hour.'
explains: [driver.paused-labels-stuck]
why: >-
  With driver.rdma.enabled on a node that has a Mellanox card, the driver pod waits for the Network Operator's driver, or
  for the host's mlx5_core if useHostMofed is set. The wait has no time limit.
fix:
  - text: If the Network Operator is meant to supply the driver, get its pod on this node Ready.
    command: '{{kubectl}} get pods -A -l nvidia.com/ofed-driver -o wide'
  - or: If MOFED is installed on the host, say so.
    set: {driver.rdma.useHostMofed: true}
  - or: If you do not need nvidia-peermem, turn RDMA support off.
    set: {driver.rdma.enabled: false}
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/gpu-operator/issues/448
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/gpu-operator-rdma.rst
tests:
  - name: the wait never ends
    fires: true
    files:
      manager.log: |
        Waiting for MOFED to be installed...
        Waiting for MOFED to be installed...
  - name: the pod has only just started
    fires: false
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                            READY   STATUS     RESTARTS   AGE   IP         NODE
        nvidia-driver-daemonset-5tq9w   0/2     Init:0/1   0          3m    10.0.0.2   gpu-1
      manager.txt: |
        $ kubectl logs -n gpu-operator nvidia-driver-daemonset-5tq9w -c k8s-driver-manager
        Waiting for MOFED to be installed...
        Waiting for MOFED to be installed...
  - name: the wait ended
    fires: false
    files:
      manager.log: |
        Waiting for MOFED to be installed...
        Waiting for MOFED to be installed...
        Rescheduling all GPU clients on the current node by enabling their component-specific nodeSelector labels
  - name: only the init container's state
    fires: true
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                            READY   STATUS     RESTARTS   AGE   IP         NODE
        nvidia-driver-daemonset-5tq9w   0/2     Init:0/2   0          3h    10.0.0.2   gpu-1
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-driver-daemonset-5tq9w, namespace: gpu-operator}
        spec: {nodeName: gpu-1, initContainers: [{name: mofed-validation}]}
        status:
          phase: Pending
          initContainerStatuses: [{name: mofed-validation, ready: false, state: {running: {}}}]
  - name: a log of unknown origin, and every driver pod is Ready
    fires: false
    files:
      pods.txt: |
        NAME                            READY   STATUS    RESTARTS   AGE   NODE
        nvidia-driver-daemonset-b2c4d   1/1     Running   0          50m   gpu-1
        nvidia-driver-daemonset-f6g8h   1/1     Running   0          50m   gpu-2
      manager.log: |
        Waiting for MOFED to be installed...
        Waiting for MOFED to be installed...
