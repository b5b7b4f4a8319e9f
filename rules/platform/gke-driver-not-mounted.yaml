id: platform.gke-driver-not-mounted
title: GKE's driver is not mounted into the GPU monitoring pods
severity: critical
stage: runtime
patterns:
  no_driver_files:
    - 'Cannot init NVML library; err: ERROR_LIBRARY_NOT_FOUND'
    - 'NVML doesn.t exist on this system'
    - 'Error: Failed to initialize NVML\s*($|\[|")'
    - 'failed to create resource manager: unsupported strategy auto'
    - 'libnvidia-ml\.so(\.1)?: cannot open shared object file'
    - 'nvidia-smi\\*"?: executable file not found in \$PATH'
    - 'no runtime for \\*"nvidia\\*" is configured'
  gke:
    - 'cloud\.google\.com/gke-'
    - '\bv?1\.\d+\.\d+-gke\.\d+'
    - 'Container-Optimized OS'
detect:
  - query: |
      WITH gke AS MATERIALIZED (
        SELECT name AS node, source, line FROM nodes WHERE platform = 'gke' OR name GLOB 'gke-*'
        UNION ALL
        SELECT * FROM (SELECT '', source, line FROM nodes WHERE platform = 'gke'
                       UNION ALL SELECT '', source, line FROM matches WHERE signature = :gke LIMIT 1)),
      toolkit_off AS (SELECT source, line FROM settings WHERE effective AND path = 'toolkit.enabled' AND value = 'false')
      SELECT m.node, m.source, m.line, m.matched AS focus, m.namespace, m.pod,
             t.source AS source2, t.line AS line2, g.source AS source3, g.line AS line3
      FROM matches m JOIN gke g ON g.node = m.node LEFT JOIN toolkit_off t
      WHERE m.signature = :no_driver_files AND NOT m.earlier_boot
        AND m.component IN ('', 'gfd', 'dcgm', 'dcgm-exporter', 'validator', 'device-plugin', 'mps')
        AND m.node NOT IN (SELECT node FROM pods WHERE component IN ('toolkit', 'driver'))
        AND NOT EXISTS (SELECT 1 FROM host_mounts WHERE object_id = m.object_id AND path GLOB '/home/kubernetes/bin/nvidia*')
        -- The exporter and GFD stay Ready without NVML, so their current log counts regardless.
        AND (coalesce(m.object_id, 0) NOT IN healthy_pods OR (m.channel = 'log' AND NOT m.previous))
    confidence: likely
    detail: On a GKE node with no toolkit pod, a GPU component finds neither the driver's files nor an NVIDIA runtime.
  - query: |
      SELECT p.node, p.source, p.line, p.namespace, p.name AS pod, p.status,
             t.source AS source2, t.line AS line2, r.source AS source3, r.line AS line3
      FROM pods p JOIN nodes n ON n.name = p.node
      JOIN node_resources r ON r.node = p.node AND r.resource = 'nvidia.com/gpu' AND r.allocatable > 0
      JOIN settings t ON t.effective AND t.path = 'toolkit.enabled' AND t.value = 'false'
      WHERE n.platform = 'gke' AND p.component IN ('gfd', 'dcgm-exporter', 'validator') AND NOT p.healthy
        AND (p.status GLOB 'Init:*' OR (p.component = 'gfd' AND p.status = 'CrashLoopBackOff'))
        AND (p.age IS NULL OR p.age > 300 OR p.restarts > 0)
        AND NOT EXISTS (SELECT 1 FROM host_mounts WHERE object_id = p.object AND path GLOB '/home/kubernetes/bin/nvidia*'
                           AND volume != 'driver-install-dir')
    needs: [node-objects, settings]
    confidence: likely
    detail: GKE's own plugin advertises the GPUs, the operator's toolkit is off, and {{pod}} is in {{status}}.
explains: [runtime.nvidia-runtime-not-used, runtime.handler-not-configured]
breaks: [driver, runtime]
why: >-
  GKE keeps the driver in /home/kubernetes/bin/nvidia, and its own device plugin mounts that only into pods that request
  a GPU. Feature discovery, the exporter and the validator request none, so without the operator's toolkit they get no
  NVML and no nvidia-smi. Workloads still run; GPU labels and metrics are missing. The operator has no setting for extra
  volumes, and hostPaths.driverInstallDir does not reach these pods.
fix:
  - text: >-
      To keep GKE's device plugin, turn off the operator's exporter and feature discovery. Select nodes by GKE's label
      cloud.google.com/gke-accelerator.
    set: {dcgmExporter.enabled: false, gfd.enabled: false}
  - text: >-
      Then install the standalone dcgm-exporter chart. With extraHostVolumes and extraVolumeMounts put
      /home/kubernetes/bin/nvidia at /usr/local/nvidia, with extraEnv set LD_LIBRARY_PATH=/usr/local/nvidia/lib64, and
      make its securityContext privileged.
    weakens_security: true
  - or: >-
      Take NVIDIA's supported route. Move to a node pool created with gpu-driver-version=disabled and the label
      gke-no-default-nvidia-gpu-device-plugin=true, apply Google's driver installer, and let the operator run the toolkit
      and the plugin. This needs operator v24.6.0, and RUNTIME_CONFIG_SOURCE from GKE 1.33.
    when: operator >= v24.6.0
    set:
      driver.enabled: false
      cdi.enabled: true
      devicePlugin.enabled: true
      toolkit.enabled: true
      toolkit.installDir: /home/kubernetes/bin/nvidia
      hostPaths.driverInstallDir: /home/kubernetes/bin/nvidia
    add: {toolkit.env: [{name: RUNTIME_CONFIG_SOURCE, value: file}]}
verify:
  text: The new exporter pod on the node logs no NVML error, and its /metrics page lists DCGM_FI_DEV_GPU_UTIL.
  command: '{{kubectl}} get pods -A -o wide --field-selector spec.nodeName={{node}}'
references:
  - https://github.com/NVIDIA/gpu-operator/issues/1532
  - https://github.com/NVIDIA/dcgm-exporter/issues/484
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/google-gke.rst
tests:
  - name: a Ready exporter without NVML
    fires: true
    nodes: [gke-prod-l4-0a1b2c3d-x9k2]
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                         READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-dcgm-exporter-7xk2p   1/1     Running   0          3h    10.0.0.2   gke-prod-l4-0a1b2c3d-x9k2
      exporter.txt: |
        $ kubectl logs -n gpu-operator nvidia-dcgm-exporter-7xk2p
        level=ERROR msg="Cannot init NVML library; err: ERROR_LIBRARY_NOT_FOUND"
        level=INFO msg="NVML provider successfully initialized!"
  - name: operands wait while GKE advertises the GPUs
    fires: true
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {cloud.google.com/gke-accelerator: nvidia-l4}
        status: {allocatable: {nvidia.com/gpu: "1"}, nodeInfo: {kubeletVersion: v1.31.4-gke.100}}
      policy.yaml: |
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {driver: {enabled: false}, toolkit: {enabled: false}, devicePlugin: {enabled: false}}
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                          READY   STATUS     RESTARTS   AGE   IP         NODE
        gpu-feature-discovery-4bq8z   0/1     Init:0/1   0          2h    10.0.0.2   gpu-1
  - name: only a version string says GKE
    fires: true
    files:
      notes.txt: |
        Server Version: v1.30.5-gke.1443001
      exporter.log: |
        Error: Failed to initialize NVML
  - name: nothing says GKE
    fires: false
    files:
      exporter.log: |
        level=ERROR msg="Cannot init NVML library; err: ERROR_LIBRARY_NOT_FOUND"
  - name: the exporter mounts the directory
    fires: false
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: dcgm-exporter-7xk2p, namespace: monitoring}
        spec:
          nodeName: gke-prod-l4-0a1b2c3d-x9k2
          volumes: [{name: driver, hostPath: {path: /home/kubernetes/bin/nvidia}}]
      exporter.txt: |
        $ kubectl logs -n monitoring dcgm-exporter-7xk2p
        level=ERROR msg="Cannot init NVML library; err: ERROR_LIBRARY_NOT_FOUND"
