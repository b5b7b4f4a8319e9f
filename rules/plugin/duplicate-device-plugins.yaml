id: plugin.duplicate-device-plugins
title: Two device plugins advertise nvidia.com/gpu on one node
severity: warning
stage: device-plugin
detect:
  - query: |
      WITH plugin AS MATERIALIZED (
        SELECT node, source, line, name, namespace || '/' || capture(name, '^(.*)-\w{5}$') AS daemonset FROM pods
        WHERE IFNULL(status, '') IN ('Running', '') AND node != '' AND component = 'device-plugin'
          AND node IN (SELECT node FROM pods WHERE component = 'device-plugin' GROUP BY node HAVING count(*) > 1))
      SELECT a.node, a.source, a.line, b.source AS source2, b.line AS line2, a.name AS one, b.name AS other
      FROM plugin a JOIN plugin b ON b.node = a.node AND a.daemonset < b.daemonset
      GROUP BY a.node
    confidence: likely
    detail: '{{one}} and {{other}} both run on the node.'
  - query: |
      SELECT n.name AS node, l.source, l.line, p.source AS source2, p.line AS line2
      FROM nodes n JOIN labels l ON l.kind = 'Node' AND l.key = 'cloud.google.com/gke-accelerator' AND l.name = n.name
      JOIN pods p ON p.node = n.name AND p.name GLOB 'nvidia-device-plugin*' AND p.component = 'device-plugin' AND p.healthy
      WHERE n.labels_known
        AND n.name NOT IN (SELECT name FROM labels WHERE kind = 'Node'
                           AND key = 'gke-no-default-nvidia-gpu-device-plugin' AND value = 'true')
    needs: [node-objects]
    confidence: likely
    detail: NVIDIA's plugin runs on a GKE node that has not opted out of GKE's own.
  - query: |
      SELECT n.name AS node, p.source, p.line, p.name AS pod,
             n.source AS source2, line_of(n.object, '$.status.nodeInfo.osImage') AS line2
      FROM nodes n JOIN pods p ON p.node = n.name AND p.component = 'device-plugin'
                             AND IFNULL(p.status, '') IN ('Running', '')
      WHERE n.os_image GLOB 'Bottlerocket*nvidia*'
    confidence: likely
    detail: '{{pod}} runs on a Bottlerocket NVIDIA image, which has a plugin built in unless that was turned off.'
  - query: |
      WITH plugin AS MATERIALIZED (
        SELECT * FROM daemonsets WHERE ready > 0 AND component = 'device-plugin')
      SELECT a.source, a.line, b.source AS source2, b.line AS line2, a.name AS one, b.name AS other
      FROM plugin a JOIN plugin b ON (a.namespace, a.name) < (b.namespace, b.name)
      WHERE NOT EXISTS (SELECT 1 FROM pods WHERE component = 'device-plugin' AND node != '')
        AND (a.node_selector = '{}' OR b.node_selector = '{}' OR a.node_selector = b.node_selector)
    confidence: suspect
    detail: The DaemonSets {{one}} and {{other}} both run, and their node selectors do not keep them apart.
  - query: |
      WITH plugin AS MATERIALIZED (
        SELECT source, line, namespace || '/' || capture(name, '^(.*)-\w{5}$') AS daemonset FROM pods
        WHERE status = 'Running' AND node = '' AND component = 'device-plugin'
        GROUP BY daemonset)
      SELECT a.source, a.line, b.source AS source2, b.line AS line2, a.daemonset AS one, b.daemonset AS other
      FROM plugin a JOIN plugin b ON a.daemonset < b.daemonset
      WHERE NOT EXISTS (SELECT 1 FROM daemonsets WHERE component = 'device-plugin')
    confidence: suspect
    detail: '{{one}} and {{other}} both have running pods. The list does not say on which nodes.'
  - query: |
      SELECT n.name AS node, l.source, l.line, s.source AS source2, s.line AS line2
      FROM nodes n JOIN labels l ON l.kind = 'Node' AND l.key = 'cloud.google.com/gke-accelerator' AND l.name = n.name
      JOIN settings s ON s.effective AND s.path = 'devicePlugin.enabled' AND s.value = 'true'
      WHERE n.labels_known AND NOT EXISTS (SELECT 1 FROM pods WHERE component IN ('device-plugin', 'validator', 'driver'))
        AND n.name NOT IN (SELECT node FROM node_labels WHERE (key, value) IN (
          VALUES ('gke-no-default-nvidia-gpu-device-plugin', 'true'), ('nvidia.com/gpu.deploy.device-plugin', 'false')))
    confidence: suspect
    detail: The operator's plugin is turned on, and this GKE node has not opted out of GKE's own.
explains: [plugin.sharing-config-not-applied]
why: >-
  The kubelet keeps one plugin per resource name, and the last to register wins without an error. GPU counts and device
  IDs then change with each restart, and allocations fail now and then. GKE and Bottlerocket's NVIDIA images bring a plugin
  of their own.
fix:
  - text: >-
      Keep one plugin. This turns the operator's off; to keep it instead, remove the other's DaemonSet, or label a GKE pool
      gke-no-default-nvidia-gpu-device-plugin=true. Running pods keep their GPUs.
    set: {devicePlugin.enabled: false}
    when: operator
  - text: Keep one plugin, and remove the other's DaemonSet at its source. Running pods keep their GPUs.
    impact: restarts
    when: not operator
  - text: Once its pod is gone, restart the remaining plugin, so that it registers again. Until then the node may advertise no GPU.
    command: '{{kubectl}} -n {{other_namespace}} delete pod {{other_pod}}'
    impact: restarts
find:
  other_pod:
    text: the remaining plugin's pod
    query: |
      SELECT name FROM pods WHERE component = 'device-plugin' AND node = :node
      ORDER BY namespace = :operator_namespace AND name GLOB 'nvidia-device-plugin-daemonset-*'
    command: '{{kubectl}} get pods -A -o wide | grep device-plugin'
  other_namespace:
    text: its namespace
    query: SELECT namespace FROM pods WHERE name = :other_pod
    command: '{{kubectl}} get pods -A -o wide | grep device-plugin'
verify:
  text: The node offers its GPUs.
  offers: any
references:
  - https://github.com/NVIDIA/k8s-device-plugin/issues/255
  - https://github.com/Project-HAMi/HAMi/issues/646
tests:
  - name: NVIDIA's and HAMi's
    fires: true
    nodes: [gpu-1]
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                   READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w   1/1     Running   0          2h    10.0.0.2   gpu-1
        hami-device-plugin-q4w8n               2/2     Running   0          1h    10.0.0.3   gpu-1
  - name: on different nodes
    fires: false
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                   READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w   1/1     Running   0          2h    10.0.0.2   gpu-1
        hami-device-plugin-q4w8n               2/2     Running   0          1h    10.0.0.3   gpu-2
  - name: the MPS daemon is no plugin
    fires: false
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                            READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w            1/1     Running   0          2h    10.0.0.2   gpu-1
        nvidia-device-plugin-mps-control-daemon-q4w8n   2/2     Running   0          1h    10.0.0.3   gpu-1
  - name: only the DaemonSets are listed
    fires: true
    confidence: suspect
    files:
      daemonsets.txt: |
        NAMESPACE     NAME                             DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
        kube-system   hami-device-plugin               2         2         2       2            2           gpu=on          1h
        kube-system   nvidia-device-plugin-daemonset   2         2         2       2            2           <none>          9d
  - name: a GKE node that has not opted out
    fires: true
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {cloud.google.com/gke-accelerator: nvidia-l4}
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                   READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w   1/1     Running   0          2h    10.0.0.2   gpu-1
  - name: a GKE node that has
    fires: false
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {cloud.google.com/gke-accelerator: nvidia-l4, gke-no-default-nvidia-gpu-device-plugin: "true"}
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                   READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w   1/1     Running   0          2h    10.0.0.2   gpu-1
  - name: the node's labels were not collected
    fires: false
    not_checked: true
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                   READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w   1/1     Running   0          2h    10.0.0.2   gke-prod-l4-0a1b2c3d-x9k2
  - name: Bottlerocket has its own
    fires: true
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {kubernetes.io/os: linux}
        status: {nodeInfo: {osImage: Bottlerocket OS 1.20.0 (aws-k8s-1.29-nvidia)}}
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                   READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-device-plugin-daemonset-k8m2w   1/1     Running   0          2h    10.0.0.2   gpu-1
  - name: a pod list without nodes
    fires: true
    confidence: suspect
    files:
      pods.txt: |
        NAME                                   READY   STATUS    RESTARTS   AGE
        nvidia-device-plugin-daemonset-b2c4d   1/1     Running   0          50m
        hami-device-plugin-f6g8h               1/1     Running   0          50m
  - name: the operator's settings and a GKE node
    fires: true
    confidence: suspect
    files:
      values.txt: |
        USER-SUPPLIED VALUES:
        devicePlugin:
          enabled: true
      node.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {cloud.google.com/gke-accelerator: nvidia-l4}
