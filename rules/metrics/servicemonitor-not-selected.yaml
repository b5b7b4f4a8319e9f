id: metrics.servicemonitor-not-selected
title: Prometheus ignores the exporter's ServiceMonitor
severity: warning
stage: metrics
detect:
  - query: |
      WITH pairs AS (
        SELECT m.source, m.id, m.name AS monitor, m.namespace, p.source AS source2, p.id AS prometheus_id, p.name AS prometheus,
          '$.spec.' || iif(m.kind = 'PodMonitor', 'pod', 'service') || 'Monitor' AS field, p.json AS spec, p.form,
          p.namespace AS home, m.form = 'table' AND m.json -> '$.metadata.labels' IS NULL AS unlabelled,
          m.json -> '$.metadata.labels' AS labels, l.labels AS namespace_labels
        FROM exporter_monitors m JOIN objects p ON p.kind IN ('Prometheus', 'PrometheusAgent') AND p.latest
        LEFT JOIN namespace_labels l ON l.name = m.namespace),
      judged AS (
        SELECT *, unlabelled OR coalesce(selects(spec -> (field || 'Selector'), labels), form != 'object') AS by_labels,
          CASE WHEN spec -> (field || 'NamespaceSelector') IS NULL THEN form != 'object' OR home = namespace OR '' IN (home, namespace)
               WHEN namespace_labels IS NOT NULL THEN selects(spec -> (field || 'NamespaceSelector'), namespace_labels)
               ELSE coalesce(spec ->> (field || 'NamespaceSelector.matchLabels."kubernetes.io/metadata.name"') = nullif(namespace, ''), 1)
          END AS by_namespace
        FROM pairs)
      SELECT source2 AS source, line_of(prometheus_id, field || iif(by_labels, 'NamespaceSelector', 'Selector')) AS line,
        source AS source2, line_of(id, iif(by_labels, '$.metadata.namespace', '$.metadata.labels')) AS line2,
        monitor, nullif(namespace, '') AS namespace, prometheus,
        iif(by_labels, 'does not look in its namespace', 'selects other labels') AS reason,
        (SELECT key FROM json_each(spec, field || 'Selector.matchLabels')) AS label,
        (SELECT value FROM json_each(spec, field || 'Selector.matchLabels')) AS value
      FROM judged
      WHERE NOT EXISTS (SELECT 1 FROM judged WHERE by_labels AND by_namespace) AND NOT EXISTS (SELECT 1 FROM scraped_series)
    needs: [service-monitors, prometheus]
    confidence: likely
    detail: No Prometheus picks up {{monitor}}; {{prometheus}} {{reason}}.
  # Where the monitor was not captured, the operator's settings say which labels it has.
  - query: |
      WITH wanted AS (
        SELECT p.source, p.id, p.name, w.fullkey, w.key, w.value FROM objects p, json_each(p.json, '$.spec.serviceMonitorSelector.matchLabels') w
        WHERE p.kind = 'Prometheus' AND p.latest AND (w.key, w.value) != ('app', 'nvidia-dcgm-exporter') AND NOT EXISTS (
          SELECT 1 FROM settings s WHERE s.effective AND s.path = 'dcgmExporter.serviceMonitor.additionalLabels.' || w.key AND s.value = w.value))
      SELECT w.source, line_of(w.id, w.fullkey) AS line, s.source AS source2, s.line AS line2, w.name AS prometheus, w.key AS label, w.value
      FROM wanted w JOIN settings s ON s.effective AND s.path = 'dcgmExporter.serviceMonitor.enabled' AND s.value = 'true'
      WHERE NOT EXISTS (SELECT 1 FROM exporter_monitors WHERE json -> '$.metadata.labels' IS NOT NULL)
        AND (SELECT count(*) FROM exporter_monitors) <= 1 AND NOT EXISTS (SELECT 1 FROM scraped_series)
        AND NOT EXISTS (SELECT 1 FROM objects WHERE kind GLOB 'Prometheus*' AND kind != 'PrometheusRule' AND latest AND id NOT IN (SELECT id FROM wanted))
    needs: [prometheus]
    confidence: likely
    detail: '{{prometheus}} takes only monitors labelled {{label}}={{value}}, and the GPU Operator is not told to add that label.'
  - query: |
      SELECT n.source, line_of(n.id, '$.metadata.labels') AS line, m.source AS source2, m.line AS line2, n.name AS namespace
      FROM exporter_monitors m JOIN objects n ON n.kind = 'Namespace' AND n.latest AND n.name = m.namespace
      WHERE n.json -> '$.metadata.labels' IS NOT NULL AND n.json ->> '$.metadata.labels."openshift.io/cluster-monitoring"' IS NOT 'true'
        AND (n.json LIKE '%"openshift.io/sa.scc%' OR EXISTS (SELECT 1 FROM nodes WHERE platform = 'openshift')
             OR EXISTS (SELECT 1 FROM sources WHERE client = 'oc'))
        AND NOT EXISTS (SELECT 1 FROM objects WHERE kind GLOB 'Prometheus*' AND (form = 'object' OR name = 'user-workload'))
        AND NOT EXISTS (SELECT 1 FROM pods WHERE name GLOB 'prometheus-user-workload-*')
        AND NOT EXISTS (SELECT 1 FROM scraped_series)
    needs: [service-monitors]
    confidence: suspect
    detail: OpenShift's own Prometheus skips {{namespace}}, which lacks the label openshift.io/cluster-monitoring=true.
breaks: []
why: >-
  Prometheus takes only the monitors whose labels, and whose namespace's labels, match its selectors. The GPU Operator
  labels its monitor app=nvidia-dcgm-exporter and no more. A monitor that is passed over causes no error anywhere.
fix:
  - text: Give the monitor the labels that Prometheus selects.
    set: {dcgmExporter.serviceMonitor.additionalLabels: '{{labels_json}}'}
    when: [has labels_json, not reason = does not look in its namespace]
  - or: On OpenShift, opt the namespace in to cluster monitoring.
    command: oc label namespace {{namespace}} openshift.io/cluster-monitoring=true --overwrite
    when: openshift
  - or: Widen serviceMonitorSelector and serviceMonitorNamespaceSelector on the Prometheus; `{}` matches everything.
find:
  labels_json:
    text: the labels of Prometheus's serviceMonitorSelector
    query: |
      SELECT json -> '$.spec.serviceMonitorSelector.matchLabels' FROM objects
      WHERE kind IN ('Prometheus', 'PrometheusAgent') AND latest AND name = :prometheus
verify:
  - text: The monitor has the label that Prometheus selects.
    command: '{{kubectl}} -n {{namespace}} get servicemonitors -l {{label}}={{value}} -o name | grep dcgm-exporter'
    when: [has label, has labels_json, not reason = does not look in its namespace]
  - text: The exporter is on Prometheus's targets page.
references:
  - https://github.com/NVIDIA/gpu-operator/issues/363
  - https://github.com/NVIDIA/gpu-operator/issues/710
tests:
  - name: a release label is required
    fires: true
    says: 'additionalLabels={"release":"stack"}'
    files:
      monitor.yaml: &monitor |
        apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata:
          name: nvidia-dcgm-exporter
          namespace: gpu-operator
          labels: {app: nvidia-dcgm-exporter}
      prometheus.yaml: &picky |
        apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: {name: main, namespace: observe}
        spec:
          serviceMonitorNamespaceSelector: {}
          serviceMonitorSelector: {matchLabels: {release: stack}}
  - name: only the values show the monitor's labels
    fires: true
    says: labelled release=stack
    files:
      prometheus.yaml: *picky
      values.yaml: |
        dcgmExporter:
          serviceMonitor: {enabled: true}
  - name: the values add the label
    fires: false
    files:
      prometheus.yaml: *picky
      values.yaml: |
        dcgmExporter:
          serviceMonitor: {enabled: true, additionalLabels: {release: stack}}
  - name: without a namespace selector, only its own namespace
    fires: true
    says: does not look in its namespace
    files:
      monitor.yaml: *monitor
      prometheus.yaml: |
        apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: {name: main, namespace: observe}
        spec: {serviceMonitorSelector: {}}
  - name: an OpenShift namespace without the label
    fires: true
    files:
      monitor.yaml: *monitor
      namespace.txt: |
        $ oc get ns gpu-operator --show-labels
        NAME           STATUS   AGE   LABELS
        gpu-operator   Active   3d    kubernetes.io/metadata.name=gpu-operator
  - name: a second Prometheus selects everything
    fires: false
    files:
      monitor.yaml: *monitor
      prometheus.yaml: *picky
      second.yaml: |
        apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: {name: all, namespace: observe}
        spec: {serviceMonitorSelector: {}, serviceMonitorNamespaceSelector: {}}
  - name: no Prometheus was captured
    fires: false
    not_checked: true
    files: {monitor.yaml: *monitor}
