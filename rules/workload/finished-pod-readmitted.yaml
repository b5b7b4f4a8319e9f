id: workload.finished-pod-readmitted
title: A kubelet restart failed GPU pods that had already finished
severity: info
stage: workload
detect:
  - query: |
      SELECT p.source, p.line, o.source AS source2, o.line AS line2, nullif(p.namespace, '') AS namespace, p.name AS pod, p.object AS object_id,
        coalesce(nullif(p.node, ''), (SELECT min(name) FROM nodes WHERE has_gpu HAVING count(*) = 1)) AS node
      FROM pods p CROSS JOIN objects o ON o.kind = 'Pod' AND o.name = p.name AND o.namespace = p.namespace
      WHERE p.status = 'UnexpectedAdmissionError' AND p.component != 'validator'
        AND (o.json ->> '$.columns.STATUS' = 'Completed' OR o.json ->> '$.status.containerStatuses[0].state.terminated.reason' = 'Completed')
    confidence: likely
    detail: '{{pod}} had completed before it turned to UnexpectedAdmissionError.'
why: >-
  When it restarts, the kubelet runs device admission for completed pods too. If their GPUs are by then another pod's,
  it overwrites their status with a failure. The work was done, and the GPU is fine.
fix:
  - text: Delete finished pods before you restart a kubelet.
    command: '{{kubectl}} -n {{namespace}} delete pod {{pod}}'
verify:
  text: No failed pod is left.
  command: '{{kubectl}} -n {{namespace}} get pods --field-selector status.phase=Failed'
references:
  - https://github.com/kubernetes/kubernetes/issues/117955
tests:
  - name: completed, then failed
    fires: true
    files:
      terminal.txt: |
        $ kubectl get pods
        NAME         READY   STATUS      RESTARTS   AGE
        cuda-job-1   0/1     Completed   0          1m
        $ kubectl get pods
        NAME         READY   STATUS                     RESTARTS   AGE
        cuda-job-1   0/1     UnexpectedAdmissionError   0          1m
  - name: it never ran
    fires: false
    files:
      terminal.txt: |
        $ kubectl get pods
        NAME         READY   STATUS                     RESTARTS   AGE
        cuda-job-1   0/1     UnexpectedAdmissionError   0          1m
