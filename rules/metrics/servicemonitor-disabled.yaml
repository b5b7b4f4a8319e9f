id: metrics.servicemonitor-disabled
title: Nothing tells Prometheus to scrape the GPU exporter
severity: warning
stage: metrics
detect:
  - query: |
      SELECT coalesce(off.source, c.source) AS source, coalesce(off.line, c.line) AS line, p.source AS source2, p.line AS line2
      FROM (SELECT source, line FROM objects WHERE kind IN ('Prometheus', 'PrometheusAgent')
            UNION ALL SELECT source, line FROM pods WHERE name GLOB '*prometheus*-operator-*' LIMIT 1) p
      JOIN coverage c ON c.what = 'ServiceMonitor' AND c.state = 'complete' AND c.reason = ''
        AND (c.namespace IN ('*', '') OR c.namespace REGEXP 'gpu|nvidia'
             OR c.namespace IN (SELECT namespace FROM pods WHERE component = 'dcgm-exporter'))
      LEFT JOIN settings off ON off.effective AND off.path = 'dcgmExporter.serviceMonitor.enabled'
      WHERE off.value IS NOT 'true'
        AND (EXISTS (SELECT 1 FROM pods WHERE component = 'dcgm-exporter' AND healthy)
             OR off.value = 'false' AND NOT EXISTS (SELECT 1 FROM pods WHERE component = 'operator'))
        AND NOT EXISTS (SELECT 1 FROM exporter_monitors) AND NOT EXISTS (SELECT 1 FROM scraped_series)
        AND NOT EXISTS (SELECT 1 FROM objects WHERE kind GLOB 'Prometheus*' AND json -> '$.spec.additionalScrapeConfigs' IS NOT NULL)
      LIMIT 1
    needs: [all-service-monitors]
    confidence: likely
    detail: The cluster runs the Prometheus operator, and no ServiceMonitor or PodMonitor selects the exporter.
  - query: |
      SELECT off.source, off.line, p.source AS source2, p.line AS line2
      FROM settings off JOIN objects p ON p.kind IN ('Prometheus', 'PrometheusAgent')
      WHERE off.effective AND off.path = 'dcgmExporter.serviceMonitor.enabled' AND off.value = 'false'
        AND NOT EXISTS (SELECT 1 FROM coverage WHERE what = 'ServiceMonitor' AND state = 'complete')
        AND NOT EXISTS (SELECT 1 FROM exporter_monitors) AND NOT EXISTS (SELECT 1 FROM scraped_series)
        AND NOT EXISTS (SELECT 1 FROM objects WHERE kind GLOB 'Prometheus*' AND json -> '$.spec.additionalScrapeConfigs' IS NOT NULL)
      LIMIT 1
    needs: [prometheus]
    confidence: suspect
    detail: The GPU Operator creates no ServiceMonitor. Whether someone else made one was not captured.
  - query: |
      SELECT off.source, off.line, p.source AS source2, p.line AS line2
      FROM settings off JOIN pods p ON p.name GLOB '*prometheus*-operator-*'
      WHERE off.effective AND off.path = 'dcgmExporter.serviceMonitor.enabled' AND off.value = 'false'
        AND NOT EXISTS (SELECT 1 FROM coverage WHERE what = 'ServiceMonitor' AND state = 'complete')
        AND NOT EXISTS (SELECT 1 FROM exporter_monitors) AND NOT EXISTS (SELECT 1 FROM scraped_series)
        AND NOT EXISTS (SELECT 1 FROM objects WHERE kind GLOB 'Prometheus*')
      LIMIT 1
    severity: info
    confidence: suspect
    detail: The Prometheus operator runs, and the GPU Operator creates no ServiceMonitor. Other monitors were not captured.
breaks: []
why: >-
  A Prometheus that its operator runs scrapes only the targets that a ServiceMonitor or PodMonitor describes. Up to
  v26.3 the GPU Operator's chart creates none unless asked, so the exporter serves metrics that nobody reads.
fix:
  - text: Have the ServiceMonitor created.
    set: {dcgmExporter.serviceMonitor.enabled: true}
  - text: If Prometheus selects monitors by label, add that label under the ServiceMonitor's additionalLabels.
    command: "{{kubectl}} get prometheuses -A -o jsonpath='{.items[*].spec.serviceMonitorSelector}'"
verify:
  text: The monitor exists, and a query for DCGM_FI_DEV_GPU_UTIL returns series.
  command: '{{kubectl}} -n {{operator_namespace}} get servicemonitors -o name | grep dcgm-exporter'
references:
  - https://github.com/NVIDIA/gpu-operator/issues/305
  - https://github.com/NVIDIA/gpu-operator/pull/2262
tests:
  - name: no monitor beside a Prometheus
    fires: true
    confidence: likely
    files:
      values.yaml: &values |
        dcgmExporter:
          serviceMonitor:
            enabled: false
      prometheus.txt: &prometheus |
        $ kubectl get prometheus -A
        NAMESPACE   NAME   VERSION   REPLICAS   AGE
        observe     main   v2.51.0   1          9d
      monitors.txt: &none |
        $ kubectl get servicemonitors -A
        No resources found
  - name: the monitors were not listed
    fires: true
    confidence: suspect
    files: {values.yaml: *values, prometheus.txt: *prometheus}
  - name: the default, with no Prometheus
    fires: false
    not_checked: true
    files: {values.yaml: *values, monitors.txt: *none}
  - name: a monitor under another name
    fires: false
    files:
      values.yaml: *values
      prometheus.txt: *prometheus
      monitors.yaml: |
        apiVersion: monitoring.coreos.com/v1
        kind: PodMonitor
        metadata: {name: gpus, namespace: observe}
        spec: {selector: {matchLabels: {app: nvidia-dcgm-exporter}}}
  - name: Prometheus has scrape configuration of its own
    fires: false
    files:
      values.yaml: *values
      monitors.txt: *none
      prometheus.yaml: |
        apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: {name: main, namespace: observe}
        spec: {additionalScrapeConfigs: {name: extra, key: jobs.yaml}}
  - name: only the Prometheus operator's pod was seen
    fires: true
    severity: info
    files:
      policy.yaml: |
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {dcgmExporter: {serviceMonitor: {enabled: false}}}
      pods.txt: |
        NAME                                   READY   STATUS    RESTARTS   AGE
        prometheus-operator-7b5c9d8f6d-b7x2k   1/1     Running   0          9d
