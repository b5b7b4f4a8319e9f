id: scheduling.limitrange-caps-operands
title: 'A LimitRange''s default memory limit starves a GPU component'
severity: critical
stage: scheduling
detect:
  - query: |
      SELECT s.source, s.line, o.source AS source2, line_of(o.id, '$.metadata.annotations."kubernetes.io/limit-ranger"') AS line2,
        s.object_id, p.path_node AS node, p.stage AS at_stage, s.namespace, s.pod, s.memory_limit
      FROM starved_containers s CROSS JOIN staged_pods p ON p.object = s.object_id CROSS JOIN objects o ON o.id = s.object_id
      WHERE p.role != 'tenant' AND o.json ->> '$.metadata.annotations."kubernetes.io/limit-ranger"' LIKE '%memory%limit for%'
    confidence: confirmed
    detail: 'A LimitRange gave {{pod}} a memory limit of {{memory_limit}}, and it is OOMKilled.'
explains: [driver.build-out-of-memory, metrics.exporter-oom, operator.oom-killed]
why: >-
  The GPU Operator's operands set no memory limit, so a LimitRange in their namespace gives them its default. That is
  too low, above all for the driver's build, and the kernel kills the container when it runs out of memory.
fix:
  - text: Raise the default of the LimitRange, or delete it.
    command: '{{kubectl}} -n {{namespace}} edit limitranges'
  - text: A pod keeps the limit that it was created with, so replace it.
    restart: pod
verify:
  text: 'The operator''s pods on the node become Ready.'
  ready: all
references:
  - https://kubernetes.io/docs/concepts/policy/limit-range/
tests:
  - name: a default limit
    fires: true
    says: '64Mi'
    nodes: [gpu-1]
    files:
      cluster.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-device-plugin-daemonset-x2k8q, namespace: gpu-operator, annotations: {kubernetes.io/limit-ranger: 'LimitRanger plugin set: memory limit for container main'}}
        spec: {nodeName: gpu-1, containers: [{name: main, resources: {limits: {memory: 64Mi}}}]}
        status:
          phase: Running
          containerStatuses:
          - name: main
            ready: false
            state: {waiting: {reason: CrashLoopBackOff}}
            restartCount: 5
            lastState: {terminated: {reason: OOMKilled, exitCode: 137}}
  - name: 'the limit is the pod''s own'
    fires: false
    files:
      cluster.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: nvidia-device-plugin-daemonset-x2k8q, namespace: gpu-operator}
        spec: {nodeName: gpu-1, containers: [{name: main, resources: {limits: {memory: 64Mi}}}]}
        status:
          phase: Running
          containerStatuses:
          - name: main
            ready: false
            state: {waiting: {reason: CrashLoopBackOff}}
            restartCount: 5
            lastState: {terminated: {reason: OOMKilled, exitCode: 137}}
