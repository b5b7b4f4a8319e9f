program: The GPU Operator
stage: operator
prints: '(?:Reconciler error|unable to initialize ClusterPolicy|Failed to apply transformation).*(?i:nvidia|clusterpolicy)'
banner: 'controllers?[._](?i:ClusterPolicy)|53822513\.nvidia\.com|clusterpolicy-controller'
look: {text: Read the operator's log., command: '{{kubectl}} -n {{operator_namespace}} logs deployment/gpu-operator --tail=200'}
sample: 'ERROR Reconciler error {"controller": "clusterpolicy-controller", "error": "invalid state passed"}'
references: [https://github.com/NVIDIA/gpu-operator, https://docs.nvidia.com/datacenter/cloud-native/gpu-operator/latest/release-notes.html]
errors:
  - id: operator.image-unspecified
    log:
      - 'empty image path provided through both'
      - 'invalid image specification: repository, image and version must all be set'
      - 'unable to resolve driver image path for pre-compiled drivers'
      - '[Ii]nvalid (?:values for building container image path|image path)'
    certain: true
    title: The ClusterPolicy leaves a component's image incomplete
    means: >-
      An enabled component needs repository, image and version, or a default in the operator's environment. The vGPU
      Manager and precompiled drivers have no default image.
    next: Set the three fields for the component that the message names.
    run: '{{kubectl}} get clusterpolicies -o yaml | grep -E ''^ {4}\w+:$|repository:|image:|version:'''
    sample: 'ERROR Reconciler error {"error": "empty image path provided through both ClusterPolicy CR and ENV VGPU_MANAGER_IMAGE"}'
  - id: operator.gds-needs-open-modules
    log: 'GPUDirect Storage driver \S+ is only supported with NVIDIA OpenRM drivers'
    certain: true
    title: GPUDirect Storage needs the open kernel modules
    means: nvidia-fs 2.17.5 and later works only with the open driver, and the policy selects the proprietary one.
    next: Switch to the open kernel modules. Before operator v25.3.0, that is driver.useOpenKernelModules=true.
    set: {driver.kernelModuleType: open}
    when: operator >= v25.3.0
    sample: 'GPUDirect Storage driver ''v2.17.5'' is only supported with NVIDIA OpenRM drivers. Please set ''useOpenKernelModules=true'' to enable OpenRM mode'
  - id: operator.precompiled-with-gds
    log: 'is not supported along with pre-compiled NVIDIA drivers'
    certain: true
    title: GPUDirect Storage or GDRCopy is enabled with precompiled drivers
    means: Those modules are built against the driver's sources, which a precompiled image lacks.
    next: Turn gds and gdrcopy off. To keep them, turn driver.usePrecompiled off instead.
    set: {gds.enabled: false, gdrcopy.enabled: false}
    sample: 'Failed to apply transformation: GDRCopy is not supported along with pre-compiled NVIDIA drivers'
  - id: operator.nri-needs-cdi-and-toolkit
    log: 'the NRI Plugin cannot be enabled when'
    certain: true
    title: The NRI plugin is enabled without CDI or the toolkit
    means: The plugin runs in the toolkit pod and injects CDI devices, so it needs both.
    next: Turn the NRI plugin off, or enable both.
    set: {cdi.nriPluginEnabled: false}
    sample: 'error validating clusterpolicy: the NRI Plugin cannot be enabled when the Container Toolkit is disabled'
  - id: operator.gpucluster-conflict
    log: 'ClusterPolicy and GPUCluster cannot co-exist|both ClusterPolicy and GPUCluster CRs exist'
    certain: true
    title: A ClusterPolicy and a GPUCluster both exist
    means: The operator follows only one of the two, and reconciles neither while both are there.
    next: Delete the one that you do not use.
    run: '{{kubectl}} get clusterpolicies,gpuclusters'
    sample: 'both ClusterPolicy and GPUCluster CRs exist; only one may be present at a time'
  - id: operator.several-default-drivers
    log: 'multiple default NVIDIADrivers found'
    certain: true
    title: More than one NVIDIADriver is marked as the default
    means: Only one may set spec.default.
    next: Clear spec.default on all but one.
    run: '{{kubectl}} get nvidiadrivers'
    sample: 'failed to assign NVIDIADriver owners to nodes: multiple default NVIDIADrivers found: [a b]'
  - id: operator.os-labels-missing
    log:
      - 'unable to retrieve OS (?:name|version) from label|GPU node OS info is empty|cannot create node attribute, missing label'
      - 'Failed to get kernel version of GPU node using Node Feature Discovery'
    title: A GPU node lacks Node Feature Discovery's OS or kernel labels
    means: >-
      The operator picks images by the system-os_release and kernel-version labels. NFD's system source is off or has
      not run there, or the distribution has no VERSION_ID.
    next: Check the node's labels and its NFD worker.
    run: '{{kubectl}} get nodes -L feature.node.kubernetes.io/system-os_release.ID,feature.node.kubernetes.io/system-os_release.VERSION_ID'
    sample: 'failed to retrieve GPU node OS info: unable to retrieve OS version from label feature.node.kubernetes.io/system-os_release.VERSION_ID'
  - id: operator.distribution-unsupported
    log:
      - '(?:repository|certificate) configuration not supported for distribution|subscription paths not found for distribution'
      - 'failed to get (?:destination directory|path items) for .*distribution (?:\S+ )?not supported'
    certain: true
    title: The operator has no repository or certificate paths for this distribution
    means: >-
      repoConfig, certConfig and subscriptions are mounted at paths that it knows only for the supported operating
      systems.
    next: Remove that setting, upgrade the operator, or install the driver on the host.
    sample: 'ERROR: failed to get destination directory for custom repo config: distribution not supported'
  - id: operator.os-release-unreadable
    log:
      - 'open /host-etc/os-release: (?:no such file|permission denied)'
      - 'hostPath type check failed: /etc/os-release'
    title: The operator cannot read the host's /etc/os-release
    means: >-
      Older releases mount that file from the node that the operator runs on. It is missing there, or SELinux denies it.
    next: Upgrade the operator, or run it on a node that has the file.
    upgrade: latest
    sample: 'ERROR controllers.ClusterPolicy open /host-etc/os-release: no such file or directory'
  - id: operator.referenced-config-missing
    log: 'could not get (?P<kind>ConfigMap|Secret) (?P<name>[\w.-]+) from client.*not found'
    certain: true
    title: The policy names a ConfigMap or Secret that does not exist
    means: The operator needs the {{kind}} {{name}} in its own namespace before it renders the DaemonSet.
    next: Create it there, or remove the reference.
    run: '{{kubectl}} -n {{operator_namespace}} get configmaps,secrets'
    sample: 'ERROR: could not get ConfigMap repo-config from client: ConfigMap "repo-config" not found'
  - id: operator.runtime-not-recognised
    log: 'runtime not recognized: '
    title: The operator does not recognise the node's container runtime
    means: It knows containerd, CRI-O and Docker by the prefix of the node's runtime version.
    next: Look at what the nodes report.
    run: '{{kubectl}} get nodes -o wide'
    sample: 'Unable to get runtime info from the cluster: runtime not recognized: isulad://2.1'
  - id: operator.openshift-upgrade-unfinished
    log: 'failed to find Completed Cluster Version'
    title: OpenShift has no completed cluster version yet
    means: >-
      The operator takes the OpenShift version from the last Completed entry of the ClusterVersion's history. The
      install or upgrade is still partial.
    next: Finish the install or upgrade by repairing the degraded cluster operators.
    run: oc get clusterversion,clusteroperators
    sample: 'ERROR Reconciler error {"error": "failed to find Completed Cluster Version"}'
  - id: operator.same-kernel-two-systems
    log: 'different OS versions found for the same kernel version'
    certain: true
    title: Nodes with one kernel version run different OS versions
    means: Precompiled drivers get one DaemonSet per kernel, which cannot serve two operating systems.
    next: Bring those nodes to one OS version, or use NVIDIADriver objects.
    sample: 'different OS versions found for the same kernel version 5.15.0-91-generic, unsupported configuration'
  - id: operator.daemonset-selector-immutable
    log: '(?:DaemonSet|Deployment)\.apps \\*"(?P<name>[\w.-]+)\\*" is invalid: spec\.selector: .*field is immutable'
    generic: true
    title: An upgrade changes the immutable selector of an existing workload
    means: >-
      {{name}} was created by another version or with other labels, and Kubernetes does not let a selector change.
    next: Delete that object so that it is created again. Its pods restart.
    sample: 'DaemonSet.apps "nvidia-device-plugin" is invalid: spec.selector: Invalid value: v1.LabelSelector{}: field is immutable'
  - id: operator.daemonset-invalid
    log: 'DaemonSet\.apps \\*"(?P<name>[\w.-]+)\\*" is invalid: \[?(?:spec\.template|metadata)'
    generic: true
    title: The API server rejects a DaemonSet that was rendered from your values
    means: A value makes {{name}} invalid, such as a duplicate or missing volume, a bad label or a bad variable.
    next: Correct the field that the message names in the ClusterPolicy or the chart's values.
    sample: 'DaemonSet.apps "nvidia-driver-daemonset" is invalid: spec.template.spec.containers[0].volumeMounts[9].name: Not found: "licensing-config"'
  - id: operator.namespace-variable-missing
    log: 'OPERATOR_NAMESPACE environment variable not set'
    certain: true
    title: The operator's Deployment lacks OPERATOR_NAMESPACE
    means: The manifest is older than the image, or was edited.
    next: Install the chart that belongs to the image.
    sample: 'ERROR controllers.ClusterPolicy OPERATOR_NAMESPACE environment variable not set, cannot proceed'
  - id: operator.cache-sync-timeout
    log: 'failed to wait for \S+ caches to sync'
    generic: true
    title: The operator cannot list a kind that it watches, and exits
    means: Its caches did not fill in time. The lines before name the kind.
    causes:
      - A CRD is missing, as after a Helm upgrade, which does not install CRDs
      - Its RBAC role may not list that kind
      - The API server is slow or unreachable
    next: Read the lines before this one.
    run: '{{kubectl}} -n {{operator_namespace}} logs deployment/gpu-operator --previous --tail=60'
    sample: 'ERROR setup problem running manager {"error": "failed to wait for clusterpolicy-controller caches to sync: timed out waiting for cache to be synced"}'
  - harmless: 'ClusterPolicy (?:not yet ready|isn.t ready|is not ready)|DaemonSet not ready|No GPU node found, watching for new nodes'
    means: The operator logs this while any operand is still starting.
    sample: 'ERROR controllers.ClusterPolicy ClusterPolicy not yet ready {"states": ["state-driver"]}'
  - id: operator.toolkit-sidecar-missing
    log: 'could not find the ''openshift-driver-toolkit-ctr'' container'
    title: This operator release wants OpenShift's Driver Toolkit container where there is none
    means: With GPUDirect Storage on another platform, v23.3.0 and v23.3.1 fail to render the driver DaemonSet.
    next: Upgrade the operator.
    upgrade: v23.3.2
    sample: 'ERROR: failed to transform the Driver Toolkit Container: could not find the ''openshift-driver-toolkit-ctr'' container'
  - id: operator.driver-pod-unscheduled
    log: 'unable to get node : resource name may not be empty'
    title: A driver pod has no node, which stops the upgrade controller
    means: The controller looks up each driver pod's node, and one pod is still Pending.
    next: See why that pod is not scheduled.
    run: '{{kubectl}} -n {{operator_namespace}} get pods --field-selector status.phase=Pending'
    sample: '{"level":"error","logger":"controllers.Upgrade","msg":"Failed to build node upgrade state for pod","error":"unable to get node : resource name may not be empty"}'
  - id: operator.upgrade-waits-for-pods
    log: 'driver (?:DaemonSet|daemonset) should not have [Uu]nscheduled pods'
    severity: warning
    title: The driver DaemonSet has unscheduled pods, so upgrades do not proceed
    means: The upgrade controller acts only when every node that should have a driver pod has one.
    next: 'Find the node without one: it may be NotReady, tainted or refused by a policy.'
    run: '{{kubectl}} -n {{operator_namespace}} get daemonsets,pods -o wide'
    sample: 'ERROR controllers.Upgrade Failed to build cluster upgrade state {"error": "driver DaemonSet should not have Unscheduled pods"}'
  - id: operator.duplicate-list-entries
    log: 'duplicate entries for key \[(?:name|mountPath)=|Invalid value: \\*"/[^"]*": must be unique'
    generic: true
    certain: true
    title: A variable, mount or pull secret is listed twice in a pod template
    means: >-
      Your values repeat an entry that the chart or the operator adds itself, and the API server refuses duplicates.
    next: Remove the entry that the message names from your values, or upgrade the operator.
    sample: 'failed to convert new object (gpu-operator/nvidia-driver-daemonset-k69f2) to smd typed: .spec.imagePullSecrets: duplicate entries for key [name="ngc-secret"]'
  - id: operator.cr-kind-missing
    log: 'no matches for kind \\*"(?P<kind>\w+)\\*" in version|resource mapping not found for name'
    generic: true
    title: The cluster does not serve a kind that the manifest or the operator uses
    means: >-
      Its CRD is not installed, or is of another version. Helm installs CRDs only at first install, and not with
      --skip-crds or from a template.
    next: Apply the CRDs first.
    run: '{{kubectl}} get crds'
    sample: 'gpu-operator: no matches for kind "PrometheusRule" in version "monitoring.coreos.com/v1"'
  - id: operator.policy-field-unknown
    log: 'unknown field \\*"(?P<field>spec\.[\w.]+)|ValidationError\((?:ClusterPolicy|NVIDIADriver)[\w.]*\): unknown field'
    generic: true
    severity: warning
    title: The installed CRD does not have a field that is being set
    means: >-
      The field is misspelt or misplaced, or the CRD is older than the chart, since Helm does not upgrade CRDs. The API
      server drops or refuses it.
    next: Check the spelling, and apply the CRDs of this chart version.
    sample: 'W0502 gpu-operator warnings.go:70] unknown field "spec.driver.kernelModuleType"'
  - id: operator.no-gpu-nodes
    log: 'Number of nodes with GPU label\W+"?NodeCount"?: ?0\b|no nodes found with GPU present|No GPU node in the cluster'
    unless_later: 'NodeCount"?: ?[1-9]'
    stage: scheduling
    severity: warning
    title: The operator finds no GPU node
    means: It deploys operands only to nodes with NFD's label for PCI vendor 10de.
    causes:
      - Node Feature Discovery does not run there, or labels by another field than the vendor
      - The GPU is not on the PCI bus, as on Jetson and WSL2, or the node has none
    next: Look for the label.
    run: '{{kubectl}} get nodes --show-labels | grep -o ''pci-[^,]*'''
    sample: 'INFO controllers.ClusterPolicy Number of nodes with GPU label {"NodeCount": 0}'
  - id: operator.workload-config-invalid
    log: '(?i)invalid GPU workload config'
    severity: warning
    certain: true
    title: A node's nvidia.com/gpu.workload.config label has an unknown value
    means: It must be container, vm-passthrough or vm-vgpu. The operator falls back to the default workload.
    next: Correct the label.
    run: '{{kubectl}} get nodes -L nvidia.com/gpu.workload.config'
    sample: 'INFO controllers.ClusterPolicy WARNING: failed to get GPU workload config for node; using default {"Error": "invalid GPU workload config: passthrough"}'
