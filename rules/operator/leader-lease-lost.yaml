id: operator.leader-lease-lost
title: The operator restarts because it cannot renew its lease in time
severity: warning
stage: operator
patterns:
  ours: 'controllers?[._](?i:ClusterPolicy)|53822513\.nvidia\.com|clusterpolicy-controller'
detect:
  - log: &lost
      - '[Ff]ailed to renew lease.*53822513\.nvidia\.com'
      - 'leader election lost'
    in: [operator]
    while_healthy: true
    where: >-
      (m.component = 'operator' OR m.source IN (SELECT source FROM matches WHERE signature = :ours)
       OR m.pod = '' AND m.text LIKE '%problem running manager%' AND EXISTS (SELECT 1 FROM pods WHERE component = 'operator' AND restarts >= 3))
      AND m.text NOT LIKE '%after stop sequence%'
      AND NOT EXISTS (SELECT 1 FROM pods WHERE component = 'operator' AND healthy
                      AND (restarts < iif(restarted < 3600, 2, 3) OR restarted > 86400))
    confidence: confirmed
    detail: The API server did not answer a renewal before its deadline, and the operator exited.
  - log: *lost
    in: [operator]
    while_healthy: true
    where: m.component = 'operator' AND m.text NOT LIKE '%after stop sequence%'
    severity: info
    confidence: confirmed
    detail: The operator lost its lease, and has run steadily since.
why: >-
  The operator holds a leader lease and renews it through the API server. If the control plane stalls past the deadline,
  it exits on purpose and starts again. The operands and the GPUs are not affected.
fix:
  - text: Look at the latency of the API server and of etcd at the times of the restarts.
    command: "{{kubectl}} get --raw '/readyz?verbose'"
  - or: >-
      Give renewals more time, with the argument --leader-lease-renew-deadline=60s on the operator's container. The chart has no value
      for it, and a direct edit conflicts with Helm 4's next upgrade, so add it with a post-renderer or in the manifest's source.
verify:
  text: The operator's restart count stops rising.
  command: '{{kubectl}} -n {{namespace}} get pods -l app=gpu-operator'
references:
  - https://github.com/NVIDIA/gpu-operator/issues/772
  - https://github.com/NVIDIA/gpu-operator/issues/326
tests:
  - name: many restarts
    fires: true
    severity: warning
    files:
      paste.txt: |
        $ kubectl get pods
        gpu-operator-5d8f7c9b54-lq2xw   1/1   Running   14 (50m ago)   6d
        $ kubectl logs gpu-operator-5d8f7c9b54-lq2xw -p
        {"level":"error","logger":"setup","msg":"problem running manager","error":"leader election lost"}
  - name: one restart long ago
    fires: true
    severity: info
    files:
      paste.txt: |
        $ kubectl get pods
        gpu-operator-5d8f7c9b54-lq2xw   1/1   Running   1 (5d ago)   6d
        $ kubectl logs gpu-operator-5d8f7c9b54-lq2xw -p
        {"level":"error","logger":"setup","msg":"problem running manager","error":"leader election lost"}
  - name: a log that names no pod
    fires: true
    files:
      operator.log: |
        I0301 10:00:00.000001       1 leaderelection.go:304] "Failed to renew lease" lock="gpu-operator/53822513.nvidia.com" err="context deadline exceeded"
  - name: an ordinary start and stop
    fires: false
    files:
      operator.log: |
        I0301 10:00:00.000001       1 leaderelection.go:250] attempting to acquire leader lease gpu-operator/53822513.nvidia.com...
        {"level":"info","msg":"Stopping and waiting for leader election runnables"}
  - name: another controller
    fires: false
    files:
      other.log: |
        {"level":"error","logger":"setup","msg":"problem running manager","error":"leader election lost"}
  - name: an excerpt that names no pod, beside an operator that restarts
    fires: true
    files:
      pods.txt: |
        NAME                            READY   STATUS    RESTARTS      AGE
        gpu-operator-7b5c9d8f6d-b7x2k   1/1     Running   27 (2h ago)   9d
      excerpt.txt: |
        1.7146368e+09 ERROR setup problem running manager {"error": "leader election lost"}
  - name: the lease is given up in an orderly stop
    fires: false
    files:
      gpu_operator_pod.previous.log: |
        {"level":"error","msg":"error received after stop sequence was engaged","error":"leader election lost"}
