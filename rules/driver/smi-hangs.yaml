id: driver.smi-hangs
title: nvidia-smi hangs
severity: critical
stage: driver
general: true
detect:
  - query: |
      SELECT source, line, node, what AS file, reason FROM coverage
      WHERE what IN ('nvidia-smi.txt', 'nvidia-smi-q.xml') AND state = 'failed' AND reason LIKE 'timed out%'
        AND node NOT IN starting_nodes
    confidence: likely
    detail: The probe gave up on {{file}} ({{reason}}).
  - query: |
      SELECT t.source, t.line, s.node FROM sources s CROSS JOIN tails t ON t.source = s.id
      WHERE s.program = 'nvidia-smi' AND s.kind != 'nvidia-smi-xml' AND NOT s.flags REGEXP ' (-l|-lms|--loop\S*) '
      GROUP BY s.id HAVING min(t.text REGEXP '^(\^[CZ]\s*)+$')
    confidence: suspect
    detail: nvidia-smi printed nothing until it was interrupted.
follows: [hardware]
why: >-
  nvidia-smi waits for the driver's lock and then for each GPU, so one stuck GPU or kernel thread blocks it, and with it
  every program that starts to use a GPU. Without persistence mode, a large server can also take this long to wake its GPUs.
fix:
  - text: Read what the kernel says, and see which processes are stuck in it.
    on_node: sudo dmesg -T | grep -E 'NVRM|blocked for more than|lockup' | tail -n 30; ps -eo pid,stat,wchan:30,comm | awk '$2 ~ /D/'
  - text: If nvidia-smi does answer in the end, keep the GPUs initialised.
    driver_tool: nvidia-smi -pm 1
  - or: If it never answers, reboot the node.
    node: reboot
verify:
  text: nvidia-smi answers within a few seconds.
  driver_tool: timeout 15 nvidia-smi -L
references:
  - https://docs.nvidia.com/deploy/driver-persistence/
  - https://docs.nvidia.com/deploy/gpu-debug-guidelines/
tests:
  - name: the probe timed out
    fires: true
    nodes: [gpu-1]
    files:
      manifest.json: |
        {"kind": "GpugatherManifest", "format": 1, "gaps": [
          {"what": "nvidia-smi.txt", "node": "gpu-1", "reason": "timed out", "detail": "no answer in 15 s"}]}
  - name: interrupted before any output
    fires: true
    files:
      paste.txt: |
        root@gpu-1:~# nvidia-smi
        ^C^C
  - name: a loop that was ended
    fires: false
    files:
      paste.txt: |
        root@gpu-1:~# nvidia-smi -L
        GPU 0: Tesla T4 (UUID: GPU-0a1b)
        ^C
