id: runtime.toolkit-wrong-containerd-socket
title: The toolkit looks for containerd at the wrong socket
severity: critical
stage: runtime
detect:
  - log:
      - 'unable to signal containerd'
      - 'unable to restart containerd: .*unable to dial'
      - 'level=(?:fatal|error) .*unable to dial: dial unix /runtime/sock-dir/'
    in: [toolkit]
    unless_later: Successfully signaled containerd
    unless: 'unable to send SIGHUP'
    confidence: confirmed
    detail: The toolkit gave up connecting to containerd's socket.
  # The pod is Ready while it retries, and a restarting containerd refuses the first attempts of a healthy setup.
  - log:
      - 'Error signaling containerd, attempt \d+/\d+: unable to dial: dial unix (?P<socket>[^\s:]+): connect: no such file'
      - 'Error signaling containerd, attempt [3-9]/\d+: unable to dial: dial unix (?P<socket>[^\s:]+): connect: connection refused'
    in: [toolkit]
    unless_later: Successfully signaled containerd
    while_healthy: true
    where: m.node NOT IN (SELECT node FROM pods WHERE component = 'validator' AND healthy)
    confidence: likely
    detail: Nothing listens at {{socket}}, where the toolkit pod mounts the host's socket.
  - query: |
      SELECT p.node, h.source, h.line, p.source AS source2, p.line AS line2, n.platform, h.path
      FROM host_mounts h JOIN pods p ON p.object = h.object_id JOIN nodes n ON n.name = p.node
      WHERE p.component = 'toolkit' AND p.status IN ('CrashLoopBackOff', 'Error')
        AND h.volume = 'containerd-socket' AND h.path REGEXP '^(/var)?/run/containerd/?$'
        AND n.name IN bundled_runtime_nodes
        AND NOT EXISTS (SELECT 1 FROM sources WHERE pod = p.name AND object_id = p.object AND container GLOB '*toolkit-ctr')
    confidence: likely
    detail: The toolkit crashes, and it mounts {{path}}, which is not where {{platform}} keeps the socket.
explains: [runtime.handler-not-configured, runtime.toolkit-wrong-containerd-config, runtime.nvidia-runtime-not-used]
why: >-
  The socket path (CONTAINERD_SOCKET) is wrong for this distribution. After it edits the configuration, the toolkit
  connects to containerd's socket to make it reload. Distributions with a containerd of their own do not use
  /run/containerd/containerd.sock, so the toolkit exits after six attempts and the NVIDIA handler never appears.
fix:
  - text: Name containerd's socket, and check CONTAINERD_CONFIG too. Operator v25.3.3 ignores the setting; use v25.3.4 or later.
    add: {toolkit.env: [{name: CONTAINERD_SOCKET, value: '{{containerd_socket}}'}]}
  - or: From operator v26.3.0, with a containerd that supports it, use the NRI plugin, which needs no change to containerd's files.
    set: {cdi.enabled: true, cdi.nriPluginEnabled: true}
    when: operator >= v26.3.0
find:
  containerd_socket:
    text: containerd's socket
    # The pod mounts another folder than the usual one, on a node of no distribution that moves the socket.
    query: |
      SELECT '/run/containerd/containerd.sock' FROM pods p JOIN host_mounts h ON h.object_id = p.object JOIN nodes n ON n.name = p.node
      WHERE p.component = 'toolkit' AND p.node = :node AND h.volume = 'containerd-socket' AND NOT h.path REGEXP '^(/var)?/run/containerd/?$'
        AND n.kubelet != '' AND n.name NOT IN bundled_runtime_nodes
    on_node: sudo ss -xlp | grep containerd.sock
verify:
  text: The GPU components on the node become Ready.
  ready: all
references:
  - https://github.com/NVIDIA/gpu-operator/issues/406
  - https://github.com/NVIDIA/gpu-operator/issues/1694
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/getting-started.rst
tests:
  - name: all attempts fail
    fires: true
    confidence: confirmed
    files:
      toolkit.log: |
        level=fatal msg="Error: unable to restart containerd: unable to signal containerd: unable to dial: dial unix /runtime/sock-dir/containerd.sock: connect: no such file or directory"
  - name: Ready while it retries
    fires: true
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                                       READY   STATUS    RESTARTS   AGE   IP         NODE
        nvidia-container-toolkit-daemonset-x2v7d   1/1     Running   1          4m    10.0.0.2   gpu-1
      toolkit.txt: |
        $ kubectl logs -n gpu-operator nvidia-container-toolkit-daemonset-x2v7d
        level=warning msg="Error signaling containerd, attempt 2/6: unable to dial: dial unix /runtime/sock-dir/containerd.sock: connect: no such file or directory"
  - name: a later attempt succeeds
    fires: false
    files:
      toolkit.log: |
        level=warning msg="Error signaling containerd, attempt 1/6: unable to dial: dial unix /runtime/sock-dir/containerd.sock: connect: no such file or directory"
        level=info msg="Successfully signaled containerd"
  - name: the kubelet cannot reach a stopped containerd
    fires: false
    files:
      kubelet.log: |
        transport: Error while dialing: dial unix /run/containerd/containerd.sock: connect: connection refused
  - name: only the innermost error
    fires: true
    files:
      toolkit.log: |
        level=fatal msg="unable to dial: dial unix /runtime/sock-dir/containerd.sock: connect: no such file or directory"
  - name: no log, only the mount
    fires: true
    files:
      node.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
        status: {nodeInfo: {kubeletVersion: v1.31.2+rke2r1}}
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-container-toolkit-daemonset-b2c4d}
        spec:
          nodeName: gpu-1
          containers: [{name: nvidia-container-toolkit-ctr}]
          volumes: [{name: containerd-socket, hostPath: {path: /run/containerd}}]
        status:
          phase: Running
          containerStatuses:
            - {name: nvidia-container-toolkit-ctr, ready: false, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}}
  - name: another distribution's socket on a plain containerd
    fires: true
    says: CONTAINERD_SOCKET=/run/containerd/containerd.sock
    files:
      node.yaml: |
        apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
        status: {nodeInfo: {kubeletVersion: v1.31.2}}
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-container-toolkit-daemonset-b2c4d}
        spec:
          nodeName: gpu-1
          containers: [{name: nvidia-container-toolkit-ctr}]
          volumes: [{name: containerd-socket, hostPath: {path: /run/k3s/containerd}}]
      toolkit.txt: |
        $ kubectl logs nvidia-container-toolkit-daemonset-b2c4d
        level=fatal msg="unable to dial: dial unix /runtime/sock-dir/containerd.sock: connect: no such file or directory"
