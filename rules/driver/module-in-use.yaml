id: driver.module-in-use
title: The loaded NVIDIA module is in use and cannot be unloaded
severity: critical
stage: driver
patterns:
  holder: '^(?P<program>\S+)\s+\d+\s+\S+\s+\S+\s+CHR\s.*/dev/nvidia'
detect:
  - log:
      - ':driver_in_use'
      - 'Failed to unload kernel module nvidia\w*: (?:resource temporarily unavailable|device or resource busy)'
      - 'rmmod: ERROR: Module nvidia\w* is in use'
      - 'An NVIDIA kernel module .nvidia[\w-]*. appears to (?:already be|be already) loaded'
    in: [driver]
    unless_later: &unloaded
      - ':driver_uninstalled'
      - 'Driver uninstallation completed successfully'
      - ':driver_ready'
    # A driver container that is being stopped says this too, on its way out.
    where: NOT EXISTS (SELECT 1 FROM tails WHERE source = m.source AND text LIKE '%Caught signal')
    confidence: confirmed
    detail: Something on the node still holds the old driver.
  - log: '(?i)failed to uninstall nvidia driver components'
    in: [driver]
    unless: 'failed to unmount rootfs'
    unless_later: *unloaded
    confidence: likely
    detail: The driver manager could not remove the old driver.
  - query: |
      SELECT p.node, h.source, h.line, p.source AS source2, p.line AS line2, p.namespace, p.name AS pod, h.holder
      FROM pods p
      JOIN (SELECT node, source, line, captures ->> 'program' AS holder FROM matches
            WHERE signature = :holder AND captures ->> 'program' NOT REGEXP '^(nvidia-pe|nv-fabric|nvidia-gr)'
            UNION ALL
            SELECT node, source, line, 'a CUDA process' FROM modules WHERE name = 'nvidia_uvm' AND use_count > 0) h
        ON h.node = p.node
      WHERE p.component = 'driver' AND p.status IN ('Init:CrashLoopBackOff', 'Init:Error')
        AND p.node NOT IN (SELECT node FROM sources WHERE container = 'k8s-driver-manager')
      GROUP BY p.node
    confidence: likely
    detail: The driver manager keeps failing while {{holder}} has the GPU open.
why: >-
  A process still holds the GPU, such as a workload, a display server or nvidia-persistenced. A restarted driver pod
  must unload the old modules first, which fails while any process has a GPU open. With automatic upgrades on, the
  driver manager leaves eviction to the upgrade controller. That does not act on a plain pod restart, and it skips
  DaemonSet pods and pods that use a GPU without requesting one.
fix:
  - text: Find the processes that hold the driver, and stop them, which loses their GPU work.
    on_node: sudo fuser -v /dev/nvidia* /run/nvidia/driver/dev/nvidia* || true
  - text: Have the driver pod recreated.
    restart: driver
  - or: If pods use GPUs without requesting them, let every upgrade drain the whole node.
    set: {driver.upgradePolicy.drain.enable: true}
    impact: drains
  - or: If nothing frees the module, start the node afresh.
    node: reboot
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/gpu-operator/issues/2166
  - https://github.com/NVIDIA/gpu-operator/issues/901
tests:
  - name: the unload fails
    fires: true
    files:
      manager.log: |
        Could not unload NVIDIA driver kernel modules, driver is in use
        Auto drain of the node gpu-1 is disabled by the upgrade policy
        Failed to uninstall nvidia driver components
  - name: it succeeds after a drain
    fires: false
    files:
      manager.log: |
        Could not unload NVIDIA driver kernel modules, driver is in use
        Unable to cleanup driver modules, attempting again with node drain...
        Successfully uninstalled nvidia driver components
  - name: the policy notice of a healthy node
    fires: false
    files:
      manager.log: |
        Auto eviction of GPU pods on node gpu-1 is disabled by the upgrade policy
  - name: no log, but a CUDA process holds the module
    fires: true
    confidence: likely
    files:
      pods.txt: |
        $ kubectl get pods -n gpu-operator -o wide
        NAME                            READY   STATUS                  RESTARTS   AGE   IP         NODE
        nvidia-driver-daemonset-5tq9w   0/1     Init:CrashLoopBackOff   9          1h    10.0.0.2   gpu-1
      host.txt: |
        $ lsmod | grep nvidia
        nvidia_uvm           2088960  4
