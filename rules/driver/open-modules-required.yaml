id: driver.open-modules-required
title: This GPU needs the open kernel modules
severity: critical
stage: driver
detect:
  - log: 'requires use of the NVIDIA open kernel modules'
    unless_later: 'NVRM: loading NVIDIA UNIX Open Kernel Module'
    confidence: confirmed
    detail: The proprietary module is loaded and cannot initialise the GPU.
explains: [gpu.init-adapter-failed, gpu.missing-from-driver, undiagnosed.hardware]
why: >-
  The proprietary driver is installed where the open one is required. Grace Hopper, Blackwell and later GPUs work only
  with the open kernel modules. The proprietary module loads, but each attempt to start the GPU fails, and nvidia-smi
  finds no devices.
fix:
  - text: Switch the operator's driver to the open modules.
    set: {driver.kernelModuleType: open}
    when: [driver-container, operator >= v25.3.0]
  - or: Before v23.9.1 the operator has no setting for this, so upgrade it first.
    upgrade: v23.9.1
    when: [driver-container, operator < v23.9.1]
  - text: Before operator v25.3.0, switch to the open modules with the older setting.
    set: {driver.useOpenKernelModules: true}
    when: [driver-container, operator < v25.3.0]
  - or: With a driver on the host, install its open module packages.
    node: reboot
    when: host-driver
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/platform-support.rst
  - https://github.com/awslabs/amazon-eks-ami/pull/2769
tests:
  - name: the proprietary module on Blackwell
    fires: true
    files:
      dmesg.log: |
        [   30.000001] NVRM: The NVIDIA GPU 0000:01:00.0 (PCI ID: 10de:2bb5)
                       NVRM: installed in this system requires use of the NVIDIA open kernel modules.
        [   30.000002] NVRM: GPU 0000:01:00.0: RmInitAdapter failed! (0x22:0x56:884)
  - name: the open module was loaded since
    fires: false
    files:
      dmesg.log: |
        [   30.000001] NVRM: installed in this system requires use of the NVIDIA open kernel modules.
        [  900.000001] NVRM: loading NVIDIA UNIX Open Kernel Module for x86_64  580.95.05
