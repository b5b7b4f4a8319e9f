id: metrics.scrape-timeout-exceeds-interval
title: The exporter's scrape timeout is longer than its interval
severity: warning
stage: metrics
patterns:
  dropped:
    - 'scrape timeout greater than scrape interval.*dcgm'
    - 'greater than scrapeInterval.*dcgm'
    - 'dcgm.*greater than scrapeInterval'
detect:
  - query: |
      SELECT m.source, line_of(m.id, e.fullkey || '.scrapeTimeout') AS line, m.source AS source2, line_of(m.id, e.fullkey || '.interval') AS line2,
        e.value ->> 'scrapeTimeout' AS timeout, e.value ->> 'interval' AS interval
      FROM exporter_monitors m, json_each(m.json, iif(m.kind = 'PodMonitor', '$.spec.podMetricsEndpoints', '$.spec.endpoints')) e
      WHERE e.type = 'object' AND seconds(e.value ->> 'scrapeTimeout') > seconds(e.value ->> 'interval')
      UNION ALL
      SELECT t.source, t.line, i.source, i.line, t.value, i.value
      FROM settings t JOIN settings i ON i.effective AND i.path = replace(t.path, 'scrapeTimeout', 'interval')
      WHERE t.effective AND t.path IN ('dcgmExporter.serviceMonitor.scrapeTimeout', 'serviceMonitor.scrapeTimeout')
        AND seconds(t.value) > seconds(i.value) AND NOT EXISTS (SELECT 1 FROM exporter_monitors WHERE form != 'table')
        AND NOT EXISTS (SELECT 1 FROM settings WHERE effective AND path = replace(t.path, 'scrapeTimeout', 'enabled') AND value = 'false')
    confidence: confirmed
    detail: The timeout is {{timeout}} and the interval {{interval}}.
  - query: |
      SELECT m.source, m.line, m.matched AS focus, e.source AS source2, line_of(e.id, '$.spec.endpoints[0].interval') AS line2
      FROM matches m LEFT JOIN exporter_monitors e ON e.json ->> '$.spec.endpoints[0].interval' IS NOT NULL
      WHERE m.signature = :dropped
        -- The monitor may have been put right since.
        AND coalesce(seconds(e.json ->> '$.spec.endpoints[0].interval') < seconds(coalesce(e.json ->> '$.spec.endpoints[0].scrapeTimeout', '1m')), 1)
    confidence: confirmed
    detail: The scraper has dropped the exporter's job.
breaks: []
why: >-
  A scrape must end before the next begins, so Prometheus and Alloy refuse a job whose timeout is above its interval. The
  timeout is 10s unless set, so this usually follows a shorter interval.
fix:
  - text: Go back to an interval of 10s or more.
    set: {dcgmExporter.serviceMonitor.interval: '{{longer_interval}}'}
  - or: From GPU Operator v26.7.0, shorten the timeout to the interval.
    set: {dcgmExporter.serviceMonitor.scrapeTimeout: '{{interval}}'}
    when: operator >= v26.7.0
find:
  longer_interval: {text: an interval no shorter than the timeout, query: "SELECT iif(seconds(:timeout) > 15, :timeout, '15s')"}
  interval: {text: the scrape interval, command: '{{kubectl}} -n {{operator_namespace}} get servicemonitors -o yaml'}
verify:
  text: The timeout is no longer than the interval, and the exporter is among the scraper's targets again.
  command: >-
    {{kubectl}} -n {{operator_namespace}} get servicemonitor nvidia-dcgm-exporter -o jsonpath='{.spec.endpoints}' |
    grep -E '"interval":"{{longer_interval}}"|"scrapeTimeout":"{{interval}}"'
references:
  - https://github.com/NVIDIA/gpu-operator/issues/2129
  - https://github.com/NVIDIA/gpu-operator/pull/2404
tests:
  - name: in the monitor
    fires: true
    says: 25s
    files:
      monitor.yaml: |
        apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata:
          name: nvidia-dcgm-exporter
          namespace: gpu-operator
          generation: 1
          ownerReferences: [{kind: ClusterPolicy, name: cluster-policy}]
        spec: {endpoints: [{port: gpu-metrics, interval: 15s, scrapeTimeout: 25s}]}
  - name: in the values
    fires: true
    files:
      values.yaml: |
        dcgmExporter:
          serviceMonitor: {enabled: true, interval: 5s, scrapeTimeout: 10s}
  - name: the Prometheus operator says so
    fires: true
    files:
      prometheus-operator.log: |
        level=warn msg="skipping servicemonitor" error="scrapeTimeout \"10s\" greater than scrapeInterval \"5s\"" servicemonitor=gpu-operator/nvidia-dcgm-exporter
  - name: a short interval alone
    fires: false
    files:
      monitor.yaml: |
        apiVersion: monitoring.coreos.com/v1
        kind: ServiceMonitor
        metadata:
          name: nvidia-dcgm-exporter
          namespace: gpu-operator
          generation: 1
          ownerReferences: [{kind: ClusterPolicy, name: cluster-policy}]
        spec: {endpoints: [{port: gpu-metrics, interval: 5s}]}
  - name: another job
    fires: false
    files:
      alloy.log: |
        level=error err="scrape timeout greater than scrape interval for scrape config with job name \"serviceMonitor/shop/web/0\""
