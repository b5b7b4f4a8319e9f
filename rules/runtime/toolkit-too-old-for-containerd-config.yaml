id: runtime.toolkit-too-old-for-containerd-config
title: The toolkit is too old for containerd's configuration format
severity: critical
stage: runtime
detect:
  - log: 'unsupported config version: (?P<format>\d+)'
    in: [toolkit, host]
    unless_later: [':toolkit_ready', 'Wrote updated config to']
    confidence: confirmed
    detail: The toolkit cannot read configuration version {{format}}.
  - query: |
      SELECT c.node, c.source, c.image_line AS line, c.image, n.runtime,
             n.source AS source2, line_of(n.object, '$.status.nodeInfo.containerRuntimeVersion') AS line2
      FROM containers c JOIN nodes n ON n.name = c.node
      WHERE c.component = 'toolkit' AND NOT c.init AND c.reason IN ('CrashLoopBackOff', 'Error')
        AND n.runtime GLOB 'containerd://*' AND version_compare(n.runtime, '2.0') >= 0
        AND version_compare(capture(c.image, ':v?(\d+\.\d+\.\d+)'), '1.17.4') < 0
        AND NOT EXISTS (SELECT 1 FROM sources WHERE pod = c.pod AND object_id = c.object_id AND container GLOB '*toolkit-ctr')
    confidence: likely
    detail: '{{image}} crashes on a node with {{runtime}}.'
explains: [runtime.handler-not-configured, runtime.toolkit-wrong-containerd-config, runtime.toolkit-wrong-containerd-socket]
why: >-
  containerd 2 introduced configuration version 3, which toolkits before 1.17.4 refuse to load, so they exit without
  adding the NVIDIA handler. It usually follows a node image upgrade while toolkit.version is pinned. A second, newer
  containerd on the host's PATH has the same effect.
fix:
  - text: Move to toolkit v1.17.4 or later, or drop your override of its version. Operator v24.9.2 is the first to ship that.
    set: {toolkit.version: v1.17.8-ubuntu20.04}
    when: operator < v25.10.0
  - or: Operator v25.10.0 and later ship toolkit 1.18 or later, so move to a current one, or drop your override of its version.
    set: {toolkit.version: v1.20.0}
    when: operator >= v25.10.0
  - or: With a toolkit on the host, upgrade its packages to 1.17.4 or later.
    when: not operator
verify:
  text: The GPU components on the node become Ready.
  ready: all
references:
  - https://github.com/NVIDIA/gpu-operator/issues/2060
  - https://github.com/NVIDIA/nvidia-container-toolkit/issues/803
tests:
  - name: version 3 is refused
    fires: true
    files:
      toolkit.log: |
        level=error msg="error running nvidia-toolkit: unable to setup runtime: unable to load config: unsupported config version: 3"
  - name: an old image crashes on containerd 2
    fires: true
    confidence: likely
    files:
      gpu-1.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: {nvidia.com/gpu.present: "true"}
        status: {nodeInfo: {containerRuntimeVersion: "containerd://2.0.4"}}
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-container-toolkit-daemonset-x2v7d, namespace: gpu-operator}
        spec:
          nodeName: gpu-1
          containers: [{name: nvidia-container-toolkit-ctr, image: "nvcr.io/nvidia/k8s/container-toolkit:v1.14.6-centos7"}]
        status:
          phase: Running
          containerStatuses: [{name: nvidia-container-toolkit-ctr, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}}]
  - name: version 3 is accepted
    fires: false
    files:
      toolkit.log: |
        level=info msg="Using config version 3"
