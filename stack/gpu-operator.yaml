stack: gpu-operator

stages:
  - {name: operator, cluster_wide: true, workloads: [container, vm-passthrough, vm-vgpu]}

components:
  - name: operator
    title: the operator
    values: operator
    runs_on: cluster
    stage: operator
    proves: true
    names: gpu-operator
    images: gpu-operator
    logs: deployment/gpu-operator
  # The chart's hooks and tests.
  - {name: other, names: [crd, gpu-operator-test]}
  - name: driver
    title: the driver pod
    values: driver
    stage: driver
    proves: true
    names: [nvidia-driver, nvidia-gpu-driver, nvidia-vgpu-driver]
    containers: [k8s-driver-manager, nvidia-fs-ctr, nvidia-peermem-ctr, nvidia-gdrcopy-ctr, openshift-driver-toolkit-ctr]
    images: [nvidia/driver, k8s-driver-manager]
    logs: -l app.kubernetes.io/component=nvidia-driver
  - name: fabric-manager
    title: Fabric Manager
    stage: driver
    names: [nvidia-fabric-manager, nvidia-fabricmanager]
  - name: toolkit
    title: the container toolkit
    values: toolkit
    stage: runtime
    proves: true
    names: nvidia-container-toolkit
    images: container-toolkit
    logs: -l app=nvidia-container-toolkit-daemonset
  - name: validator
    title: the validator
    values: validator
    stage: runtime
    names: [nvidia-operator-validator, nvidia-cuda-validator, nvidia-device-plugin-validator, nvidia-dra-validator,
            nvidia-driver-validation, nvidia-device-plugin-validation]
    containers: [cuda-validation, plugin-validation]
    images: gpu-operator-validator
    logs: -l app=nvidia-operator-validator
  - name: mig-manager
    title: the MIG manager
    values: migManager
    stage: device-plugin
    names: mig-manager
    images: k8s-mig-manager
    logs: -l app=nvidia-mig-manager
  - {name: node-status-exporter, title: the node status exporter, stage: metrics, names: nvidia-node-status-exporter}
  - name: vfio-manager
    title: the VFIO manager
    values: vfioManager
    stage: vfio
    proves: true
    names: vfio-manager
    logs: -l name=nvidia-vfio-manager
  - name: cc-manager
    title: the confidential computing manager
    values: ccManager
    stage: vfio
    names: nvidia-cc-manager
    images: k8s-cc-manager
  - name: kata-manager
    title: the Kata manager
    values: kataManager
    stage: runtime
    names: nvidia-kata-manager
    images: k8s-kata-manager
  - name: vgpu-manager
    title: the vGPU Manager
    values: vgpuManager
    stage: vgpu
    proves: true
    names: vgpu-manager
    images: vgpu-manager
    logs: -l app=nvidia-vgpu-manager-daemonset
  - name: vgpu-device-manager
    title: the vGPU device manager
    values: vgpuDeviceManager
    stage: vgpu
    names: vgpu-device-manager
    images: vgpu-device-manager
    logs: -l app=nvidia-vgpu-device-manager
  - name: sandbox-validator
    title: the sandbox validator
    stage: device-plugin
    names: nvidia-sandbox-validator
    logs: -l app=nvidia-sandbox-validator
  - name: sandbox-device-plugin
    title: the sandbox device plugin
    values: sandboxDevicePlugin
    runs_on: any-node
    stage: device-plugin
    proves: true
    names: [sandbox-device-plugin, kubevirt-gpu-dp, kubevirt-gpu-device-plugin]
    images: kubevirt-gpu-device-plugin
    logs: -l app=nvidia-sandbox-device-plugin-daemonset

gates:
  driver-validation: driver
  mofed-validation: driver
  nvidia-fs-validation: driver
  gdrcopy-validation: driver
  toolkit-validation: runtime
  cuda-validation: runtime
  plugin-validation: allocatable
  vfio-pci-validation: vfio
  vgpu-manager-validation: vgpu
  vgpu-devices-validation: vgpu

state_labels:
  nvidia.com/mig.config.state: device-plugin
  nvidia.com/vgpu.config.state: vgpu
  nvidia.com/cc.mode.state: vfio
  nvidia.com/gpu-driver-upgrade-state: driver

gpu_labels:
  - {key: nvidia.com/gpu.present}
  - {key: nvidia.com/gpu.workload.config}
  - {key: nvidia.com/mig.config}
  - {key: nvidia.com/*, value: '.*', guess: true}

kinds:
  - {kind: ClusterPolicy, group: nvidia.com, plural: clusterpolicies, cluster_wide: true,
     collect: &policy {round: components, whole: true, managed_fields: true}}
  - {kind: NVIDIADriver, group: nvidia.com, plural: nvidiadrivers, short: nvd, cluster_wide: true, collect: *policy}
  - {kind: GPUCluster, group: nvidia.com, plural: gpuclusters, cluster_wide: true, collect: {whole: true}}
  - kind: CustomResourceDefinition
    group: apiextensions.k8s.io
    plural: customresourcedefinitions
    collect:
      - {field_selector: metadata.name=clusterpolicies.nvidia.com, whole: true}
      - {field_selector: metadata.name=nvidiadrivers.nvidia.com, whole: true}
  # The operator's leader election.
  - {kind: Lease, group: coordination.k8s.io, plural: leases,
     collect: {in: component-namespaces, field_selector: metadata.name=53822513.nvidia.com, whole: true}}

patterns:
  driver_ready: 'Done, now waiting for signal'
  driver_compiling: 'Compiling NVIDIA driver kernel modules'
  driver_relinking: 'Relinking NVIDIA driver kernel modules'
  driver_loading: 'Loading NVIDIA driver kernel modules'
  driver_uninstalled: 'Successfully uninstalled nvidia driver components'
  driver_in_use: 'Could not unload NVIDIA driver kernel modules, driver is in use'
  kernel_unresolved: 'Could not resolve Linux kernel version'
  waiting_for_driver:
    - 'failed to validate the driver, retrying'
    - 'chroot: failed to run command .{1,3}nvidia-smi.{1,3}: No such file'
    - 'chroot: cannot change root directory to .{1,3}/run/nvidia/driver'
    - 'cannot statx? .{1,3}/run/nvidia/validations/\.driver-ctr-ready'
  driver_validated:
    - 'creating symlinks under /dev/char'
    - 'Detected a pre-installed driver on the host'
    - 'all validations are successful'
    - 'Starting .setup. for'
  host_driver_refused: ['No pre-installed driver detected on the host: exit status', 'infoROM is corrupted']
  operand_sandbox_created: 'RunPodSandbox for .*(nvidia-operator-validator|nvidia-device-plugin|gpu-feature-discovery).* returns sandbox id'
  toolkit_ready: 'Completed .setup. for'
  validations_passed: 'all validations are successful'
  mig_applied: 'Successfull?y updated to MIG config'

harmless:
  - log: the object has been modified
    sample: '{"level":"error","controller":"clusterpolicy-controller","msg":"Reconciler error","error":"Operation cannot be fulfilled on nodes \"gpu-1\": the object has been modified; please apply your changes to the latest version and try again"}'
  - log: error received after stop sequence
    in: operator
    sample: '{"level":"error","msg":"error received after stop sequence was engaged","error":"context canceled"}'
  - log: 'Assertion failure: selected configuration'
    in: [mig-manager, vgpu-device-manager]
    sample: 'time="2025-05-02T08:00:00Z" level=fatal msg="Assertion failure: selected configuration not currently applied"'
  - log: Could not find NVIDIA device with id|Error accessing file path
    in: sandbox-device-plugin
    sample: '2025/05/02 08:00:00 Error accessing file path "/sys/bus/mdev/devices": lstat /sys/bus/mdev/devices: no such file or directory'

hints:
  - {stage: driver, means: belongs, log: 'NVIDIA Software Installer|Starting installation of NVIDIA|nvidia-driver-ctr|NVIDIA driver kernel modules|nvidia\.com/gpu\.deploy\.'}
  - {stage: driver, means: fails, log: 'NVIDIA-SMI has failed|No devices were found|Failed to initialize NVML: [^I]'}
  - {stage: driver, means: fails, log: 'modprobe: (?:ERROR|FATAL).*nvidia|nvidia\S*: probe (?:of|with) .* failed'}
  - {stage: driver, means: succeeds, log: 'Done, now waiting for signal|Successfully uninstalled nvidia driver|Driver uninstallation completed'}
  - {stage: driver, means: succeeds, log: 'NVIDIA-SMI [\d.]+ +Driver Version'}
  - {stage: runtime, means: belongs, log: "Starting 'setup' for|Starting nvidia-toolkit|Installing NVIDIA container toolkit"}
  - {stage: runtime, means: fails, log: 'nvidia-container-cli\S*: .*error|(?:OCI runtime create|failed to create containerd task).*(?i:nvidia|CDI)'}
  - {stage: runtime, means: succeeds, log: 'Waiting for signal'}
  - {stage: operator, means: fails, log: 'Error: (?:INSTALLATION|UPGRADE) FAILED.*(?i:nvidia|gpu|ClusterPolicy)'}
  - {stage: operator, means: belongs, log: 'controllers?[._](?i:ClusterPolicy)|53822513\.nvidia\.com|clusterpolicy-controller'}
  - {stage: operator, means: succeeds, log: 'ClusterPolicy is ready as all resources'}

settings: [
  # Annotations
  'nvidia.com/*', '*.nvidia.com/*',
  # Driver and modules
  'NVreg_*', 'KERNEL_MODULE_*', DRIVER_CONFIG_DIGEST, 'DRIVER_IMAGE-*', 'DRAIN_*', 'NODE_LABEL_FOR_*', 'RHCOS_*',
  options, blacklist, softdep, alias, FeatureType, BackupServerAddress, 'FABRIC_MODE*',
  # Container runtime and toolkit
  'RUNTIME_CONFIG*', 'RUNTIME_DROP_IN_*', CONTAINERD_CONFIG, 'CONTAINERD_RUNTIME_*', 'CRIO_*', 'CDI_*',
  'NVIDIA_CONTAINER_*', 'NVIDIA_CTK_*', 'NVIDIA_CDI_*', NVIDIA_DRIVER_CAPABILITIES, 'NVIDIA_REQUIRE_*', 'NRI_*',
  # MIG and vGPU
  'mig-configs.*', 'vgpu-configs.*', 'systemd-services.*', 'MIG_PARTED_*', DEFAULT_VGPU_CONFIG,
  DEFAULT_GPU_WORKLOAD_CONFIG, defaultWorkload, default, HOST_KUBELET_SYSTEMD_SERVICE,
  # Subcommands
  uninstall_driver, nv-ctr-run-with-dtk, dtk-build-driver, reload_nvidia_peermem, probe_nvidia_peermem, vectorAdd,
]
