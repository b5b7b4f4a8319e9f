id: operator.policy-differs-from-helm
title: The ClusterPolicy was edited by hand and has drifted from its Helm values
severity: warning
stage: operator
detect:
  - query: |
      SELECT p.source, p.line, v.source AS source2, v.line AS line2, p.path, p.value AS live, v.value AS wanted
      FROM settings v JOIN settings p ON p.path = v.path AND p.origin = 'ClusterPolicy' AND p.effective
      WHERE v.origin = 'HelmValues' AND v.value NOT IN (p.value, '') AND p.path NOT LIKE '%[%' AND NOT instr(v.value || p.value, '[REDACTED')
        -- The API server spells quantities its own way.
        AND p.path NOT LIKE '%.resources.%'
        -- With NVIDIADriver objects the chart puts these values there, and the ClusterPolicy holds unused defaults.
        AND NOT (p.path REGEXP '^(driver|gds|gdrcopy)\.' AND p.path != 'driver.enabled' AND EXISTS (
          SELECT 1 FROM settings WHERE origin = 'ClusterPolicy' AND effective AND path = 'driver.useNvidiaDriverCRD' AND value = 'true'))
        AND (SELECT min(status = 'deployed') AND count(*) = 1 FROM last_revisions WHERE chart GLOB 'gpu-operator-*')
    confidence: suspect
    detail: '{{path}} is {{live}} in the ClusterPolicy, and {{wanted}} in the release.'
breaks: []
why: >-
  The live object no longer matches the release, so Helm's values do not say what the cluster runs. The next upgrade
  undoes the manual change, or with Helm 4 fails on a conflict over that field.
fix:
  - text: 'Decide which value of {{path}} is right, put it in your Helm values, and upgrade the release.'
verify:
  text: Both show the same value.
  command: '{{kubectl}} get clusterpolicies.nvidia.com {{cluster_policy}} -o yaml'
references:
  - https://docs.nvidia.com/datacenter/cloud-native/gpu-operator/latest/getting-started.html
tests:
  - name: a patched strategy
    fires: true
    says: mig.strategy is single
    files:
      cluster.yaml: |
        apiVersion: v1
        kind: HelmRelease
        metadata: {name: gpu-operator, namespace: gpu-operator}
        spec: {chart: gpu-operator-v25.3.4, revision: 3, status: deployed}
        ---
        apiVersion: v1
        kind: HelmValues
        metadata: {name: gpu-operator, namespace: gpu-operator}
        spec: {mig: {strategy: mixed}}
        ---
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {mig: {strategy: single}}
        status: {state: ready, namespace: gpu-operator}
  - name: they agree
    fires: false
    files:
      cluster.yaml: |
        apiVersion: v1
        kind: HelmRelease
        metadata: {name: gpu-operator, namespace: gpu-operator}
        spec: {chart: gpu-operator-v25.3.4, revision: 3, status: deployed}
        ---
        apiVersion: v1
        kind: HelmValues
        metadata: {name: gpu-operator, namespace: gpu-operator}
        spec: {mig: {strategy: mixed}}
        ---
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {mig: {strategy: mixed}}
        status: {state: ready, namespace: gpu-operator}
  - name: the driver's values go to an NVIDIADriver
    fires: false
    files:
      cluster.yaml: |
        apiVersion: v1
        kind: HelmRelease
        metadata: {name: gpu-operator, namespace: gpu-operator}
        spec: {chart: gpu-operator-v26.7.0, revision: 3, status: deployed}
        ---
        apiVersion: v1
        kind: HelmValues
        metadata: {name: gpu-operator, namespace: gpu-operator}
        spec: {driver: {kernelModuleType: open, nvidiaDriverCRD: {enabled: true}}}
        ---
        apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: cluster-policy}
        spec: {driver: {kernelModuleType: auto, useNvidiaDriverCRD: true}}
        status: {state: ready, namespace: gpu-operator}
