"""Faults for the stand-in chart, each of which lasts until its real cure is applied."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from support.binary import write_files
from support.gpu_cluster import nvidia_smi_script
from support.gpu_objects import NAMESPACE, OPERANDS, PASSTHROUGH_RESOURCE, Object, named
from support.helm import Shell

NODE = "gpu-node-1"
UPGRADE = f"helm upgrade gpu-operator nvidia/gpu-operator -n {NAMESPACE} --reuse-values --version $(helm get metadata gpu-operator -n {NAMESPACE} | sed -n 's/^VERSION: //p')"
NODE_PROGRAMS = {
    "sudo": 'exec "$@"',
    "sysctl": 'cat "$2" >/run/faults/sysctl',
    "systemctl": 'echo "$*" >>/run/faults/systemctl',
    "update-initramfs": "cat /etc/modprobe.d/blacklist-nouveau.conf >/run/faults/initramfs",
    "lspci": "grep -q reboot /run/faults/systemctl && echo 'Kernel driver in use: nvidia'",
    # The reset is refused while the device plugin keeps the GPU open.
    "nvidia-smi": """case "$*" in
*" -r") rm -f /run/faults/held; sleep 2; test ! -e /run/faults/held && rm /run/faults/remap ;;
*) test -e /run/faults/remap && echo 'Pending : Yes' || echo 'Pending : No' ;;
esac""",
}


def fails_unless(cured: str, *lines: str) -> str:
    """For a pod: it crashes with these lines until the shell condition holds."""
    return f"{{ {cured}; }} || {{ printf '%s\\n' {shlex.join(lines)}; exit 1; }}\n"


def has(setting: str) -> str:
    return f'echo "$SPEC" | grep -qF {shlex.quote(setting)}'


@dataclass
class Fault:
    rule: str
    role: str = ""  # the operand that runs `script`
    script: str = ""
    variant: str = ""
    before: str = ""  # shell commands that stage it
    after: str = ""
    objects: list[Object] = field(default_factory=list)
    host_files: dict[str, str] = field(default_factory=dict)
    needs_host: bool = False

    @contextmanager
    def staged(self, shell: Shell) -> Iterator[None]:
        root = shell.cluster.nodes[0].root
        files = self.host_files | ({f"run/faults/{self.role}": self.script} if self.role else {})
        saved = {name: (root / name).read_text() for name in files if (root / name).exists()}
        write_files(root, dict(files))
        if self.objects:
            shell.cluster.apply(*self.objects)
        try:
            shell.run(self.before)
            if self.role:
                app = next(name for name, operand in OPERANDS.items() if operand[0] == self.role)
                shell.cluster.kubectl("delete", "pod", "-n", NAMESPACE, "-l", f"app={app}")
            yield
        finally:
            for name in files.keys() - saved.keys():
                (root / name).unlink(missing_ok=True)
            write_files(root, dict(saved))
            if self.objects:
                shell.cluster.delete(*self.objects)
            shell.run(self.after)
            if self.role:  # its restarts would be a finding of the next fault
                shell.cluster.kubectl("delete", "pod", "-n", NAMESPACE, "-l", f"app.kubernetes.io/component=nvidia-{self.role}")
            shell.cluster.kubectl("delete", "events", "--all", "-n", NAMESPACE)


def prometheus(selector: Object) -> Object:
    return named("monitoring.coreos.com/v1", "Prometheus", "main", NAMESPACE, spec={"serviceMonitorSelector": selector})


def monitor(**values: object) -> str:
    return f"{UPGRADE} " + " ".join(f"--set-json {shlex.quote(f'dcgmExporter.serviceMonitor.{k}={json.dumps(v)}')}" for k, v in values.items())


def virtualization(gates: list[str], resource: str) -> list[Object]:
    device = {"pciVendorSelector": "10DE:1EB8", "resourceName": resource, "externalResourceProvider": True}
    configuration = {"developerConfiguration": {"featureGates": gates}, "permittedHostDevices": {"pciHostDevices": [device]}}
    machine = {"template": {"spec": {"domain": {"devices": {"hostDevices": [{"name": "gpu", "deviceName": PASSTHROUGH_RESOURCE}]}}}}}
    return [named("kubevirt.io/v1", "KubeVirt", "kubevirt", NAMESPACE, spec={"configuration": configuration}),
            named("kubevirt.io/v1", "VirtualMachine", "cad", NAMESPACE, spec=machine)]  # fmt: skip


def smi_with_pending_remap() -> str:
    rows = "<remapped_rows><remapped_row_unc>1</remapped_row_unc><remapped_row_pending>$pending</remapped_row_pending></remapped_rows></gpu>"
    script = nvidia_smi_script("GPU-6a1f0c3e-52b7-4d19-8e44-000000000001").replace("</gpu>", rows).replace("<<'END'", "<<END", 1)
    return script.replace("case", "pending=No; test ! -e /run/faults/remap || pending=Yes\ncase", 1)


NEEDS_OPEN_MODULES = fails_unless(
    has('"kernelModuleType":"open"'),
    "NVRM: The NVIDIA GPU 0000:3b:00.0 (PCI ID: 10de:2bb5)",
    "NVRM: installed in this system requires use of the NVIDIA open kernel modules.",
)
EDIT_BY_HAND = """kubectl patch clusterpolicies cluster-policy --type merge -p '{"spec":{"mig":{"strategy":"none"}}}'"""
FAULTS = [
    Fault("driver.open-modules-required", "driver", NEEDS_OPEN_MODULES),
    Fault("driver.repo-signing-key-rotated", "driver", fails_unless(
        has('"imagePullPolicy":"Always"'),
        "W: GPG error: https://repo.example/cuda  InRelease: The following signatures couldn't be verified because the public key is not available: NO_PUBKEY A4B469963BF863CC"),
        variant="-on-delete", before=f"{UPGRADE} --set driver.upgradePolicy.autoUpgrade=false",
        after=f"{UPGRADE} --set driver.upgradePolicy.autoUpgrade=true"),
    Fault("driver.nouveau-holds-gpu", "driver", fails_unless(
        "grep -q nouveau /run/faults/initramfs && grep -q reboot /run/faults/systemctl",
        'level=fatal msg="failed to unload nouveau driver: resource temporarily unavailable"'),
        host_files={"etc/modprobe.d/other.conf": "", "run/faults/initramfs": "", "run/faults/systemctl": ""}),
    Fault("driver.paused-labels-stuck", before=f"kubectl label node {NODE} --overwrite nvidia.com/gpu.deploy.device-plugin=paused-for-driver-upgrade",
          after=f"kubectl label node {NODE} --overwrite nvidia.com/gpu.deploy.device-plugin=true"),
    Fault("runtime.toolkit-too-old-for-containerd-config", "container-toolkit", fails_unless(
        has('"version":"v1.20'),
        'level=error msg="error running nvidia-toolkit: unable to setup runtime: unable to load config: unsupported config version: 3"')),
    Fault("runtime.toolkit-generated-bad-containerd-config", "operator-validator", fails_unless(
        has("RUNTIME_CONFIG_SOURCE") + " && " + has("MINE"),
        "containerd: failed to load TOML: drop-in config version 4 higher than root config version 2"),
        host_files={"etc/containerd/conf.d/99-nvidia.toml": "version = 4\n"}),
    Fault("runtime.dev-char-symlink-failure", "operator-validator", fails_unless(
        has("DISABLE_DEV_CHAR_SYMLINK_CREATION"),
        'level=info msg="Error: error validating driver installation: error creating symlink creator: failed to create NVIDIA device nodes: failed to create device node nvidiactl: failed to determine major: invalid device node"')),
    Fault("plugin.inotify-limit", "device-plugin", fails_unless(
        "grep -q max_user_instances /run/faults/sysctl",
        "E0304 10:00:01.000001       1 main.go:173] failed to create FS watcher for /var/lib/kubelet/device-plugins/: couldn't initialize inotify: too many open files"),
        host_files={"etc/sysctl.d/other.conf": "", "run/faults/sysctl": ""}),
    Fault("mig.strategy-single-invalid", "device-plugin", fails_unless(has('"strategy":"mixed"'), "panic: More than one MIG device type present on node"),
          variant="-after-an-edit-by-hand", before=EDIT_BY_HAND),
    Fault("gpu.row-remap-pending", "device-plugin", "while touch /run/faults/held; do sleep 0.2; done &\n", needs_host=True,
          host_files={"run/faults/remap": "", "usr/bin/nvidia-smi": smi_with_pending_remap()}),
    Fault("scheduling.untolerated-taint", before=f"kubectl taint node {NODE} team=ml:NoExecute", after=f"kubectl taint node {NODE} team-"),
    Fault("metrics.servicemonitor-disabled", before=monitor(enabled=False), objects=[prometheus({})]),
    Fault("metrics.servicemonitor-not-selected", objects=[prometheus({"matchLabels": {"app.kubernetes.io/instance": "watch", "team": "1"}})]),
    Fault("metrics.scrape-timeout-exceeds-interval", before=monitor(interval="5s")),
    Fault("kubevirt.feature-gate-missing", objects=virtualization(["Snapshot"], PASSTHROUGH_RESOURCE)),
    Fault("driver.memory-hotplug-path-missing", "driver", fails_unless(
        has("v26.7.0"),
        'failed to generate spec: failed to mkdir "/sys/devices/system/memory/auto_online_blocks": mkdir /sys/devices/system/memory: operation not permitted')),
]  # fmt: skip
