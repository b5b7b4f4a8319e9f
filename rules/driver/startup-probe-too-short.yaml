id: driver.startup-probe-too-short
title: The startup probe kills the driver container before its build ends
severity: warning
stage: driver
patterns:
  killed: 'Container nvidia-driver-ctr failed startup probe'
  loaded_or_failed:
    - 'Startup probe failed: (?:No devices were found|Unable to determine|Failed to initialize NVML)'
    - ':driver_ready'
    - ':driver_loading'
    - 'make(?:\[\d+\])?: \*\*\* .*Error \d'
detect:
  - query: |
      SELECT m.node, m.source, m.line, m.matched AS focus, t.source AS source2, t.line AS line2
      FROM current_matches m
      JOIN (SELECT s.node, t.source, max(t.line) AS line FROM sources s CROSS JOIN tails t ON t.source = s.id
            WHERE s.component IN ('', 'driver') AND s.node IN (SELECT '' UNION SELECT node FROM matches WHERE signature = :killed)
              AND t.text REGEXP 'Updating the package cache|Installing (Linux kernel|elfutils)|Compiling NVIDIA|CC \[M\]|\bGet:\d+ |/usr/src/nvidia-|to build the precompiled driver'
            GROUP BY s.node) t ON t.node IN (m.node, '')
      WHERE m.signature = :killed
        AND NOT EXISTS (SELECT 1 FROM tails WHERE source = t.source AND text REGEXP '^(ERROR|FATAL|Error|E): |Could not ')
        AND NOT EXISTS (SELECT 1 FROM matches o WHERE o.signature = :loaded_or_failed AND o.node IN (m.node, '')
                        AND o.component IN ('', 'driver'))
    confidence: likely
    detail: The kubelet restarted the container for its startup probe, and the log stops mid-build with no error.
follows: [hardware]
why: >-
  The probe fails until the modules are loaded, and by default allows about 21 minutes. A slower download or build, or a
  shortened probe, restarts the container, which then begins again from nothing.
fix:
  - text: Allow an hour, at the default of one try every 10 seconds.
    set: {driver.startupProbe.failureThreshold: 360}
  - or: Shorten the build with more CPU, a closer mirror or precompiled modules (driver.usePrecompiled=true).
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/gpu-operator/blob/v26.7.0/deployments/gpu-operator/values.yaml
tests:
  - name: killed while compiling
    fires: true
    files:
      events.txt: &killed |
        LAST SEEN   TYPE     REASON    OBJECT                              MESSAGE
        2m          Normal   Killing   pod/nvidia-driver-daemonset-5tq9w   Container nvidia-driver-ctr failed startup probe, will be restarted
      driver.log: |
        Installing Linux kernel headers...
        Compiling NVIDIA driver kernel modules...
  - name: the driver loaded and found no GPU
    fires: false
    files:
      events.txt: *killed
      driver.log: |
        Compiling NVIDIA driver kernel modules...
        Done, now waiting for signal
  - name: early probe failures are normal
    fires: false
    files:
      events.txt: |
        LAST SEEN   TYPE      REASON      OBJECT                              MESSAGE
        20s         Warning   Unhealthy   pod/nvidia-driver-daemonset-5tq9w   Startup probe failed: NVIDIA-SMI has failed
      driver.log: |
        Compiling NVIDIA driver kernel modules...
  - name: a log that names no node, in a cluster of two
    fires: true
    files:
      pods.txt: |
        NAME                            READY   STATUS             RESTARTS   AGE   NODE
        nvidia-driver-daemonset-b2c4d   0/1     CrashLoopBackOff   6          50m   gpu-1
        nvidia-driver-daemonset-f6g8h   1/1     Running            0          50m   gpu-2
      events.txt: |
        LAST SEEN   TYPE     REASON    OBJECT                              MESSAGE
        2m          Normal   Killing   pod/nvidia-driver-daemonset-b2c4d   Container nvidia-driver-ctr failed startup probe, will be restarted
      previous.log: |
        Compiling NVIDIA driver kernel modules...
