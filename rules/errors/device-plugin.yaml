program: The NVIDIA device plugin
stage: device-plugin
prints: 'error starting plugins|Failed to start plugin|error getting plugins|Could not start device plugin|Could not register device plugin'
banner: 'Starting FS watcher|Loading NVML|Starting OS watcher|Starting NVIDIA Device Plugin|Retrie?ving plugins|Retreiving plugins'
look: {text: Read the plugin's whole log., command: '{{kubectl}} -n {{namespace}} logs {{pod}} --all-containers --tail=200'}
sample: 'E0502 08:00:00.000000 1 main.go:149] error starting plugins: failed to create plugin: something new'
references: [https://github.com/NVIDIA/k8s-device-plugin]
errors:
  - id: plugin.memory-query-unsupported
    log:
      - 'error getting device memory: Not Supported'
      - 'failed to get memory info for device.*Not Supported'
    certain: true
    title: The device plugin is too old for a GPU with unified memory
    means: >-
      NVML reports no frame buffer on a GPU that shares the system's memory, such as the GB10. Plugins before v0.17.4
      treat that as fatal.
    next: Use device plugin v0.17.4 or later.
    upgrade: v25.10.0
    sample: 'E0502 main.go:173] error starting plugins: error building Device: error getting device memory: Not Supported'
  - harmless: 'Ignoring error getting device memory'
    means: From v0.17.4 the plugin goes on without the memory size.
    sample: 'W0502 08:00:00.000000 1 devices.go:77] Ignoring error getting device memory: Not Supported'
  - id: plugin.mig-memory-permission
    log:
      - '(?:error getting device memory|error getting parent memory info|failed to get memory info|failed to get MIG profile|error getting MIG profile).*Insufficient Permissions'
      - 'error (?:getting|visiting) [\w ]*(?:memory|MIG|device)[\w ]*: (?:Insufficient Pe|ERROR_NO_PERMISSION)'
    title: The plugin lacks the privileges to query MIG devices
    means: >-
      Reading a MIG parent's memory needs the MIG monitor capability: CAP_SYS_ADMIN with NVIDIA_MIG_MONITOR_DEVICES=all,
      which the chart grants only when migStrategy is not none.
    next: Set the MIG strategy in the chart's values, so that it adds the capability and the variable.
    sample: 'error building MIG device map: error visiting MIG device: error getting MIG profile for MIG device at index ''(0, 0)'': error getting parent memory info: Insufficient Permissions'
  - id: plugin.volume-mounts-lacks-capability
    log: 'unable to create plugin manager: nvml init failed: ERROR_LIBRARY_NOT_FOUND'
    with: '^\s*"volume-mounts"'
    explains: [runtime.nvidia-runtime-not-used]
    title: The plugin chart dropped the capability that the volume-mounts set-up needs
    means: >-
      Where the runtime takes GPUs only from volume mounts, the plugin itself needs SYS_ADMIN to get them. Charts 0.16.0
      and 0.16.1 no longer add it, so NVML is not injected.
    next: Use another chart release, or add SYS_ADMIN to the plugin's securityContext.
    sample: |
      "deviceListStrategy": [
        "volume-mounts"
      ],
      E0502 main.go:132] error starting plugins: unable to create plugin manager: nvml init failed: ERROR_LIBRARY_NOT_FOUND
  - id: plugin.cdi-needs-nvml
    log: 'CDI --device-list-strategy options are only supported on NVML-based systems'
    title: The plugin is set to use CDI but cannot find the driver's NVML library
    means: >-
      A CDI list strategy needs NVML under the plugin's driver root. The root is wrong, the node has no driver, or it is
      a Tegra system.
    next: Set nvidiaDriverRoot to where the driver is, or use the envvar strategy.
    sample: 'unable to validate flags: CDI --device-list-strategy options are only supported on NVML-based systems'
  - id: plugin.kubelet-socket-unreachable
    log:
      - 'Could not register device plugin: .*(?:context deadline exceeded|no such file|connection refused)'
      - 'Could not contact Kubelet'
      - 'cannot (?:connect|register) to kubelet service'
      - 'dial unix \S*device-plugins/kubelet\.sock: connect: (?:no such file|connection refused)'
    title: The device plugin cannot reach the kubelet's socket
    means: It registers through kubelet.sock in /var/lib/kubelet/device-plugins, and nothing answers there.
    causes:
      - The kubelet has another root directory, as on k0s, MicroK8s or with --root-dir, so the hostPath is wrong
      - The kubelet is down or restarting
      - SELinux denies the connection
    next: Find where the kubelet listens.
    on_node: sudo ss -xlp | grep kubelet.sock
    sample: 'Could not register device plugin: context deadline exceeded'
  - id: plugin.kubelet-api-mismatch
    log:
      - 'unknown service (?:v1beta1|deviceplugin|v1alpha)\.Registration'
      - 'requested API version \S+ is not supported by kubelet'
    certain: true
    title: The device plugin and the kubelet speak different plugin API versions
    means: The plugin's release does not fit this Kubernetes version.
    next: Install a device plugin release for this Kubernetes version.
    sample: 'Could not register device plugin: rpc error: code = Unimplemented desc = unknown service deviceplugin.Registration'
  - id: plugin.socket-directory-unusable
    log:
      - 'listen unix \S*device-plugins/\S*(?:nvidia|kubevirt)\S*: bind: (?:no such file|read-only|invalid argument|address already)'
      - 'failed to create FS watcher for \S+ no such file'
    title: The plugin cannot create its socket in the kubelet's device-plugins directory
    means: >-
      The directory is not mounted or is read-only, another plugin has the socket, or a long resource name exceeds the
      limit on socket paths.
    next: Check the pod's hostPath against the kubelet's root directory.
    on_node: ls -l /var/lib/kubelet/device-plugins
    sample: 'Could not start device plugin for ''nvidia.com/gpu'': listen unix /var/lib/kubelet/device-plugins/nvidia-gpu.sock: bind: no such file or directory'
  - id: plugin.shared-request-too-large
    log:
      - 'maximum request size for shared resources is 1'
      - 'request for .nvidia\.com/\S+ \d+. too large'
      - 'invalid request for sharing GPU \('
    stage: workload
    severity: warning
    certain: true
    title: The pod asks for more than one replica of a shared GPU
    means: >-
      With MPS, or time-slicing with failRequestsGreaterThanOne, a container may request only one, since more replicas
      give no more compute.
    next: Request one replica, or run the pod on a node that does not share its GPUs.
    sample: 'Allocate failed due to rpc error: code = Unknown desc = invalid allocation request for "nvidia.com/gpu": invalid request: maximum request size for shared resources is 1; found 2, which is unexpected'
  - id: plugin.allocation-of-unknown-device
    log: 'invalid allocation request.*(?:unknown device|non-existing (?:device|GPU partition))'
    title: The kubelet allocates a device that the plugin no longer has
    means: 'The kubelet''s list is stale: MIG, sharing or the GPUs changed, or two plugins serve one resource.'
    next: Restart the device plugin and recreate the pod.
    restart: device-plugin
    sample: 'Allocate failed due to rpc error: code = Unknown desc = invalid allocation request for ''nvidia.com/gpu'': unknown device: GPU-1f, which is unexpected'
  - id: plugin.topology-query-failed
    log:
      - 'unable to get device link information'
      - 'error getting (?:NVLink|P2PLink) for devices'
    stage: hardware
    title: The plugin cannot read the links between the GPUs
    means: To choose GPUs it asks NVML for the topology of all of them, so one failure rejects every allocation.
    causes:
      - A GPU is lost or needs a reset
      - The plugin's container lost its device access after a systemd reload
      - The plugin is too old for this driver or NVLink generation
    next: See whether the driver can show the topology.
    driver_tool: nvidia-smi topo -m
    sample: 'Allocate failed due to device plugin GetPreferredAllocation rpc failed with err: unable to get device link information: error getting NVLink for devices (0, 1): failed to get nvlink remote pci info'
  - id: plugin.mps-on-mig
    log:
      - 'sharing using MPS is not supported for MIG devices'
      - 'MPS sharing is not supported'
    certain: true
    title: MPS sharing is configured on GPUs in MIG mode
    means: The device plugin does not support MPS on MIG devices.
    next: Use time-slicing for MIG devices, or turn MIG off on this node.
    sample: 'error getting plugins: sharing using MPS is not supported for MIG devices'
  - id: plugin.mps-too-many-replicas
    log: 'maximum allowed replicas exceeded: \d+ > \d+'
    certain: true
    title: The MPS config has more replicas than the GPU allows clients
    means: MPS serves at most 48 clients on a GPU, and 16 before Volta.
    next: Lower replicas in the sharing config.
    sample: 'invalid MPS configuration: invalid device maximum allowed replicas exceeded: 64 > 48'
  - id: plugin.mps-daemon-fails
    log:
      - 'Failed to start MPS daemon|failed to start NVIDIA MPS command|failed to send command to MPS daemon|NVIDIA MPS is not running on this node'
      - 'nvidia-cuda-mps-control\\*"?: executable file not found'
      - 'error setting compute mode'
    title: The MPS control daemon cannot start
    means: It runs the driver's nvidia-cuda-mps-control and puts the GPUs in exclusive compute mode.
    causes:
      - The driver's MPS binaries are not installed, or the pod does not run under the NVIDIA runtime
      - The GPU, vGPU or WSL2 does not support exclusive mode
      - Another MPS daemon runs on the host
    next: Check the binary and the compute mode on the node.
    on_node: command -v nvidia-cuda-mps-control; pgrep -a nvidia-cuda-mps; nvidia-smi --query-gpu=compute_mode --format=csv
    sample: 'E0502 main.go:204] Failed to start MPS daemon: error setting compute mode EXCLUSIVE_PROCESS: error running nvidia-smi: exit status 3'
  - id: plugin.replicated-device-unknown
    log:
      - 'devices to be replicated, but only \d+ devices available'
      - 'unable to get IDs of devices to replicate.*no matching device'
    certain: true
    title: The sharing config names GPUs that the node does not have
    means: Its devices field lists a count, index or UUID that does not fit this node.
    next: Remove the devices field, or give this node a config of its own.
    sample: 'unable to get IDs of devices to replicate for ''nvidia.com/gpu'' resource: no matching device at index: 3'
  - id: plugin.resource-pattern-unmatched
    log: '(?:GPU name|MIG profile) ''(?P<name>[^'']+)'' does not match any resource patterns'
    certain: true
    title: No resource pattern of the plugin matches the device
    means: >-
      The plugin maps each GPU and MIG profile to a resource name, and has none for {{name}}: the config's patterns miss
      it, or the plugin is too old for the profile.
    next: Upgrade the device plugin, or add a pattern for it.
    sample: 'error building MIG device map: MIG profile ''1g.24gb+gfx'' does not match any resource patterns'
  - id: plugin.config-not-selected
    log:
      - 'no config was set, no default was provided, and all fallbacks failed'
      - 'no configuration files available'
    certain: true
    title: No device plugin config is selected for the node
    means: >-
      The ConfigMap is empty, or holds several configs while neither a default nor the node's
      nvidia.com/device-plugin.config label picks one.
    next: Name a default key. The node label nvidia.com/device-plugin.config chooses another.
    # The chart ignores the default unless its own values also name the ConfigMap.
    set: {devicePlugin.config.name: '{{configmap}}', devicePlugin.config.default: '{{config_key}}'}
    find:
      configmap:
        text: the plugin's ConfigMap
        query: SELECT value FROM settings WHERE path = 'devicePlugin.config.name' AND effective AND value != ''
        command: '{{kubectl}} -n {{namespace}} get configmaps'
      config_key: {text: a key of the plugin's ConfigMap, command: '{{kubectl}} -n {{namespace}} describe configmaps'}
    sample: 'E0502 main.go:208] no config was set, no default was provided, and all fallbacks failed'
  - id: plugin.config-malformed
    log:
      - '(?:unable to (?:load|finalize) config|error parsing config file).*(?:yaml: |unknown version|unknown MIG strategy|no resources specified|no replicas specified|invalid resource name|error opening config file)'
      - 'unknown MIG strategy: |invalid deviceListStrategy'
    title: The device plugin's config is invalid
    means: The file does not parse as YAML, is missing, or has a version or value that the plugin does not know.
    next: Correct what the message names in the plugin's ConfigMap.
    run: '{{kubectl}} -n {{namespace}} get configmaps'
    sample: 'unable to load config: unable to finalize config: error opening config file: open /config/config.yaml: no such file or directory'
  - id: plugin.config-manager-cannot-signal
    log: 'error finding pid: no process found'
    title: The config manager cannot find the process that it must signal
    means: >-
      The sidecar sends SIGHUP to the plugin or GFD after a change. That needs shareProcessNamespace, and a main
      container that is running.
    next: See why the main container is down, or restart the pod.
    restart: pod
    sample: 'E0502 main.go:208] error finding pid: no process found'
  - id: plugin.imex-channel-missing
    log: 'requested IMEX channel \S+ does not exist'
    certain: true
    title: The plugin requires an IMEX channel that the node lacks
    means: Its config marks the channel as required, and /dev/nvidia-caps-imex-channels has no such device.
    next: Create the channel with NVreg_CreateImexChannel0=1, or do not require it.
    sample: 'error querying IMEX channels: requested IMEX channel channel0 does not exist'
  - id: plugin.health-check-unsupported
    log:
      - '(?i)is too old to support healthchecking.*Marking it unhealthy'
      - '(?i)(?:Could not determine device placement|unable to get device handle from UUID|Unable to determine the supported events).*marking (?:it|device|\S+) (?:as )?unhealthy'
      - 'Marking device \S+ as unhealthy: '
    severity: warning
    while_healthy: true
    title: The plugin marks a GPU unhealthy because it cannot watch its events
    means: >-
      Its health check could not register for the GPU's Xid events: the GPU is too old or virtual, or the device handle
      is gone.
    next: If the GPU works, set DP_DISABLE_HEALTHCHECKS=xids for the plugin.
    driver_tool: nvidia-smi -L
    sample: 'Warning: GPU-1f is too old to support healthchecking: nvml: Not Supported. Marking it unhealthy.'
  - id: plugin.no-devices-found
    log:
      - 'No devices found\. Waiting indefinitely'
      - 'no devices found\. Waiting|No GPU devices found'
    unless_later: 'Registered device plugin'
    title: The device plugin finds no GPU, and idles
    means: It stays Running and advertises nothing. On a node without a GPU that is normal.
    causes:
      - 'The pod does not run under the NVIDIA runtime: nvidia is not the default runtime and no runtimeClassName is set'
      - The GPUs are in MIG mode without instances, or the MIG strategy does not fit
      - The driver is not loaded
    next: Check that the plugin's container sees the GPUs.
    run: '{{kubectl}} -n {{namespace}} exec {{pod}} -- nvidia-smi -L'
    sample: 'I0502 08:00:00.000000 1 main.go:287] No devices found. Waiting indefinitely.'
  - id: plugin.flag-unknown
    log:
      - 'flag provided but not defined: -(?P<flag>[\w-]+)'
      - '^(?:Error: )?unknown flag: --(?P<flag>[\w-]+)'
    generic: true
    stage: own
    title: The manifest passes a flag that this image's version does not have
    means: >-
      The image does not know {{flag}}. It is older or newer than the operator or chart that starts it: a version
      mismatch, often by a pinned tag or reused values.
    next: Use the image version that belongs to the chart.
    sample: 'nvidia-device-plugin: flag provided but not defined: -mig-strategy'
  - harmless: 'Customizing the .(?:devices|resources|rename). field .* is not yet supported|Failed to start health check.*continuing'
    means: The plugin ignores the field, or goes on without the health check.
    sample: 'I0502 config.go:88] Customizing the ''devices'' field in sharing.timeSlicing.resources is not yet supported in the config. Ignoring...'
  - id: plugin.mig-profile-unparsed
    log: '(?:cannot parse (?:fields|attributes) of|no matching profile IDs found|invalid (?:GPU|Compute) Instance Profile ID|error (?:creating|getting) MIG profile|error visiting MIG profile)'
    title: The component is too old for this GPU's MIG profiles
    means: It has a fixed list of profile IDs and suffixes, and this GPU or driver reports one that it does not know.
    next: Upgrade the device plugin, GFD and the MIG Manager.
    upgrade: latest
    sample: 'error visiting device: error visiting MIG profile: error creating MIG profile: invalid GPU Instance Profile ID: 9'
  - id: mig.no-instances
    log: 'No MIG devices are configured|MIG is enabled but no MIG devices|(?i:device \S+ is MIG enabled, but has no)'
    title: MIG mode is on but the GPU has no MIG instances
    means: A GPU in MIG mode offers nothing until instances are created, and they do not survive a reboot.
    next: Apply a MIG layout, or turn MIG mode off.
    driver_tool: nvidia-smi -L
    sample: 'W0502 device_map.go:120] device 0 is MIG enabled, but has no MIG devices'
  - id: plugin.mig-capability-path-missing
    log: 'missing MIG (?:GPU|compute) instance capability path|error getting (?:GPU|Compute) Instance capability device path|error opening MIG minors file|failed to read MIG caps'
    title: The plugin cannot see the MIG capability devices
    means: >-
      It maps MIG instances through /proc/driver/nvidia-caps/mig-minors and /dev/nvidia-caps, which its container lacks
      without NVIDIA_MIG_MONITOR_DEVICES=all and privileges, or which the driver has not created.
    next: Run the plugin privileged with that variable, and run nvidia-smi once on the host.
    sample: 'error building Device: error getting device paths: missing MIG GPU instance capability path: /proc/driver/nvidia/capabilities/gpu0/mig/gi1/access'
  - id: plugin.numa-node-unreadable
    log: 'error getting device NUMA node|eror parsing value for NUMA node|error getting PCI Bus Info of device|failed to get NUMA node.*nvidia'
    title: The plugin cannot read the GPU's PCI or NUMA information
    means: The GPU has no usual PCI entry, as under WSL2 or on Tegra, and this release treats that as fatal.
    next: Upgrade the device plugin.
    sample: 'error building Device: error getting device NUMA node: error getting PCI Bus Info of device: Not Supported'
  - id: plugin.minor-number-unsupported
    log: 'error getting GPU device minor number: (?:Not Supported|ERROR_NOT_SUPPORTED)'
    title: The device plugin is too old for WSL2
    means: Under WSL2 GPUs have no /dev/nvidiaN and no minor number.
    next: Use device plugin v0.15.0 or later.
    sample: 'error getting device paths: error getting GPU device minor number: Not Supported'
  - id: plugin.tegra-unsupported
    log: 'libnvrm_gpu\.so|NvRmMemInitNvmap failed|NvRmMemMgrInit failed'
    title: The container lacks access to the Jetson's GPU devices
    means: >-
      On Tegra the GPU is reached through /dev/nvmap and /dev/nvhost-*, which need the NVIDIA runtime in csv mode and
      membership of the video group.
    next: Run under the nvidia runtime, and add the user to the video group.
    sample: 'NvRmMemInitNvmap failed with Permission denied'
  - id: plugin.server-keeps-crashing
    log: 'GRPC server for \S+ has repeatedly crashed recently'
    title: The device plugin's gRPC server keeps failing
    means: Its socket is removed or cannot be served.
    causes:
      - A second device plugin uses the same socket
      - The kubelet keeps restarting
    next: Look for other plugins on the node.
    run: '{{kubectl}} get pods -A -o wide --field-selector spec.nodeName={{node}}'
    sample: 'GRPC server for ''nvidia.com/gpu'' has repeatedly crashed recently. Quitting'
  - id: plugin.resource-name-refused
    log: 'the ResourceName \\*"\S+ is invalid|fully-qualified resource name must be \d+ characters or less|incorrect format for resource name'
    certain: true
    title: The plugin's resource name is not valid in Kubernetes
    means: >-
      A name has a domain and at most 63 letters, digits, dots, dashes and underscores. One that is built from a MIG
      profile with + or from a product name can break that.
    next: Upgrade the plugin, or rename the resource.
    sample: 'Could not register device plugin: rpc error: code = Unknown desc = the ResourceName "nvidia.com/mig-1g.10gb+me" is invalid'
  - id: plugin.mps-shm-mount-fails
    log: 'error mounting \S+ as tmpfs|error setting SELinux context|error finding ''mount'' executable'
    title: The MPS daemon cannot prepare its shared directory on the host
    means: >-
      It mounts a tmpfs under the MPS root and labels the pipe directory, which needs a privileged pod, and fails on a
      host without SELinux labels in some releases.
    next: Upgrade the device plugin, and run the daemon privileged.
    sample: 'error starting plugins: error setting SELinux context: operation not supported'
  - id: plugin.init-fails-on-cpu-node
    log: 'If this is not a GPU node, you should set up a toleration or nodeSelector'
    unless_later: 'Registered device plugin'
    title: The device plugin cannot load NVML
    means: It prints this hint whenever the driver's library is not in its container.
    causes:
      - 'The pod does not run under the NVIDIA runtime: nvidia is not the default runtime and no runtimeClassName is set'
      - The node has no GPU or no driver
    next: Check the node's runtime config.
    on_node: sudo crictl info | grep -iE 'defaultRuntimeName|nvidia'
    sample: '2021/05/02 08:00:00 If this is not a GPU node, you should set up a toleration or nodeSelector to only deploy this plugin on GPU nodes'
  - id: plugin.watcher-fails
    log: 'Failed to created? FS watcher\.?\s*$'
    title: The device plugin cannot watch the kubelet's socket directory
    means: Old releases do not say why.
    causes:
      - The node has run out of inotify instances
      - /var/lib/kubelet/device-plugins does not exist, or SELinux denies it
    next: Check the limit and the directory.
    on_node: sysctl fs.inotify.max_user_instances; ls -ldZ /var/lib/kubelet/device-plugins
    sample: '2021/05/02 08:00:00 Failed to created FS watcher.'
  - id: plugin.device-unhealthy
    log: 'device marked unhealthy: (?:GPU|MIG)-'
    stage: hardware
    severity: warning
    title: The device plugin marked a GPU unhealthy
    means: It no longer counts as allocatable, and the plugin never takes that back by itself.
    causes:
      - The driver reported an Xid error for the GPU
      - The plugin could not watch its events
    next: Read the kernel log for the Xid, deal with it, then restart the plugin.
    on_node: 'sudo journalctl -k | grep ''NVRM: Xid'''
    sample: 'I0502 server.go:276] ''nvidia.com/gpu'' device marked unhealthy: GPU-5f1c2a7e'
  - id: plugin.gpu-query-fails
    log: 'error (?:visiting|building) [Dd]evice.*: (?:Unknown Error|ERROR_UNKNOWN)'
    stage: hardware
    title: The plugin cannot query one of the GPUs
    means: One GPU that fails stops it from advertising any.
    causes:
      - The GPU has fallen off the bus or needs a reset
      - The plugin's container lost its device access
    next: Check the GPUs on the host.
    driver_tool: nvidia-smi
    sample: 'error building GPU device map: error visiting device: error getting MIG mode: Unknown Error'
  - id: workload.mps-daemon-absent
    log: 'Cannot find MPS control daemon process'
    stage: workload
    severity: warning
    title: The MPS control daemon is not running, or uses another pipe directory
    means: Clients find it through CUDA_MPS_PIPE_DIRECTORY.
    next: Start the daemon, and give both the same directory.
    sample: 'Cannot find MPS control daemon process'
