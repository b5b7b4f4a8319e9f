"""A bundle of a fleet with eight operand pods on each node, in the shapes and sizes that the API server gives them."""

import json
import textwrap
from pathlib import Path
from typing import Any

import yaml

from generate_logs import Bundle, log_text, new_bundle, suffix

Object = dict[str, Any]
CREATED = "2024-05-01T09:00:00Z"
# DaemonSet: the end of its deploy label, its container, and the style of its log
OPERANDS = {
    "nvidia-driver-daemonset": ("driver", "nvidia-driver-ctr", "driver"),
    "nvidia-container-toolkit-daemonset": ("container-toolkit", "nvidia-container-toolkit-ctr", "exporter"),
    "nvidia-device-plugin-daemonset": ("device-plugin", "nvidia-device-plugin", "plugin"),
    "nvidia-operator-validator": ("operator-validator", "nvidia-operator-validator", "exporter"),
    "nvidia-dcgm-exporter": ("dcgm-exporter", "nvidia-dcgm-exporter", "exporter"),
    "gpu-feature-discovery": ("gpu-feature-discovery", "gpu-feature-discovery", "plugin"),
    "nvidia-mig-manager": ("mig-manager", "nvidia-mig-manager", "exporter"),
    "nvidia-node-status-exporter": ("node-status-exporter", "nvidia-node-status-exporter", "exporter"),
}
MOUNTS = ["run/nvidia", "run/nvidia/driver", "run/nvidia/validations", "var/run/cdi", "var/log", "dev/char"]
ADDRESSES = [f"0000:{bus:02x}:00.0" for bus in range(0x18, 0x98, 0x10)]


def as_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=yaml.CSafeDumper)


def as_list(items: list[str]) -> str:
    return f"apiVersion: v1\nitems:\n{''.join(items)}kind: List\n"


def named(kind: str, name: str, api_version: str = "v1", **metadata: Any) -> Object:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "creationTimestamp": CREATED} | metadata}


def conditions(*types: str) -> list[Object]:
    return [{"type": name, "status": "True", "lastTransitionTime": CREATED} for name in types]


def pod_spec(role: str, main: str) -> Object:
    def container(name: str) -> Object:
        return {
            "name": name,
            "image": f"nvcr.io/nvidia/{role}:v1.0.0",
            "env": [{"name": f"SETTING_{number}", "value": f"value-{number}"} for number in range(8)],
            "securityContext": {"privileged": True},
            "terminationMessagePath": "/dev/termination-log",
            "volumeMounts": [{"name": path.replace("/", "-"), "mountPath": f"/{path}"} for path in MOUNTS],
        }

    return {
        "initContainers": [container("toolkit-validation")],
        "containers": [container(main)],
        "nodeSelector": {f"nvidia.com/gpu.deploy.{role}": "true"},
        "tolerations": [{"key": f"node.kubernetes.io/{key}", "operator": "Exists"} for key in ("not-ready", "unreachable", "unschedulable")],
        "volumes": [{"name": path.replace("/", "-"), "hostPath": {"path": f"/{path}"}} for path in MOUNTS],
    }


def pod_template(owner: str, crashes: bool) -> str:
    """NODE and SUFFIX are replaced for each node, which is far quicker than writing YAML 8,000 times."""
    role, main, _ = OPERANDS[owner]

    def status(name: str, state: Object, ready: bool = True) -> Object:
        identity = {"containerID": "containerd://" + "5f" * 32, "imageID": f"nvcr.io/nvidia/{role}@sha256:" + "a1" * 32}
        return {"name": name, "ready": ready, "restartCount": 0 if ready else 9, "state": state} | identity

    state = {"waiting": {"reason": "CrashLoopBackOff"}} if crashes else {"running": {"startedAt": CREATED}}
    owners = [{"apiVersion": "apps/v1", "kind": "DaemonSet", "name": owner, "controller": True}]
    pod = named("Pod", f"{owner}-SUFFIX", namespace="gpu-operator", labels={"app": owner}, ownerReferences=owners)
    pod["spec"] = pod_spec(role, main) | {"nodeName": "NODE"}
    pod["status"] = {
        "phase": "Running",
        "conditions": conditions("Initialized", "PodScheduled") + ([] if crashes else conditions("ContainersReady", "Ready")),
        "initContainerStatuses": [status("toolkit-validation", {"terminated": {"exitCode": 0, "reason": "Completed"}})],
        "containerStatuses": [status(main, state, not crashes)],
    }
    return as_yaml([pod])


def node_template() -> str:
    labels = {f"nvidia.com/gpu.deploy.{role}": "true" for role, _, _ in OPERANDS.values()}
    labels |= {f"feature.node.kubernetes.io/cpu-cpuid.FLAG{number}": "true" for number in range(70)}
    labels |= {"feature.node.kubernetes.io/pci-10de.present": "true", "nvidia.com/gpu.present": "true", "kubernetes.io/hostname": "NODE"}
    resources = {"cpu": "96", "memory": "1056298672Ki", "nvidia.com/gpu": "8", "pods": "110"}
    info = {"kernelVersion": "5.15.0-105-generic", "osImage": "Ubuntu 22.04.4 LTS", "containerRuntimeVersion": "containerd://1.7.12"}
    status = {"allocatable": resources, "capacity": dict(resources), "conditions": conditions("Ready"), "nodeInfo": info}
    return as_yaml(named("Node", "NODE", labels=labels) | {"status": status})


def event_template(owner: str) -> str:
    subject = {"kind": "Pod", "name": f"{owner}-SUFFIX", "namespace": "gpu-operator"}
    fields = {"involvedObject": subject, "type": "Normal", "reason": "Started", "message": f"Started container {OPERANDS[owner][1]}"}
    return as_yaml([named("Event", f"{owner}-SUFFIX.17", namespace="gpu-operator") | fields | {"lastTimestamp": CREATED}])


def daemonset(owner: str, nodes: int) -> str:
    role, main, _ = OPERANDS[owner]
    counts = dict.fromkeys(["desiredNumberScheduled", "currentNumberScheduled", "numberReady", "updatedNumberScheduled"], nodes)
    spec = {"selector": {"matchLabels": {"app": owner}}, "template": {"spec": pod_spec(role, main)}}
    return as_yaml([named("DaemonSet", owner, "apps/v1", namespace="gpu-operator") | {"spec": spec, "status": counts}])


def smi_xml(number: int) -> str:
    unread = "".join(f"<clock_{field}>1410 MHz</clock_{field}>\n" for field in range(200))
    gpus = "".join(
        f'<gpu id="0000{address}">\n<product_name>NVIDIA A100-SXM4-80GB</product_name>\n'
        f"<uuid>GPU-{number:08x}-{index:04x}-4000-8000-000000000000</uuid>\n"
        f"<fb_memory_usage>\n<total>81920 MiB</total>\n</fb_memory_usage>\n<clocks>\n{unread}</clocks>\n</gpu>\n"
        for index, address in enumerate(ADDRESSES)
    )
    return f'<?xml version="1.0" ?>\n<nvidia_smi_log>\n<driver_version>550.90.07</driver_version>\n<attached_gpus>8</attached_gpus>\n{gpus}</nvidia_smi_log>\n'


def add_host_files(bundle: Bundle, number: int, log_bytes: int) -> None:
    node = f"gpu-{number:04}"
    functions = [f"address={address} class=0x030200 vendor=0x10de device=0x20b2 driver=nvidia" for address in ADDRESSES]
    functions += [f"address=0000:ff:{slot:02x}.0 class=0x088000 vendor=0x8086 device=0x344d driver=" for slot in range(32)]
    modules = ["nvidia_uvm", "nvidia", *(f"other_{index}" for index in range(80))]
    files = {
        "pci-devices.txt": "# gpugather pci-devices\n" + "".join(f"{line} iommu_group={group}\n" for group, line in enumerate(functions)),
        "nvidia-smi-q.xml": smi_xml(number),
        "commands.txt": "$ uname -r\n5.15.0-105-generic\n$ getenforce\nDisabled\n$ ls /sys/kernel/iommu_groups\n0\n1\n",
        "host/proc/cmdline": "BOOT_IMAGE=/vmlinuz-5.15.0-105-generic ro iommu=pt\n",
        "host/proc/modules": "".join(f"{name} 16384 1 - Live 0x0000000000000000\n" for name in modules),
        "host/etc/containerd/config.toml": 'version = 2\n[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]\nruntime_type = "io.containerd.runc.v2"\n',
        "dmesg.log": log_text("kernel", 4 * log_bytes, node),
        "journal/kubelet.log": log_text("journal", 4 * log_bytes, node),
    }
    for name, text in files.items():
        bundle.add(f"nodes/{node}/{name}", text)


def write_fleet(path: Path, nodes: int, log_bytes: int = 8000) -> None:
    """On one node in twenty, the pods crash."""

    def filled(template: str, number: int) -> str:
        return template.replace("NODE", f"gpu-{number:04}").replace("SUFFIX", suffix(number))

    pods = {crashes: "".join(pod_template(owner, crashes) for owner in OPERANDS) for crashes in (False, True)}
    events, node = "".join(map(event_template, OPERANDS)), node_template()
    with new_bundle(path) as bundle:
        policy = named("ClusterPolicy", "cluster-policy", "nvidia.com/v1") | {"spec": {"driver": {"enabled": True}}}
        bundle.add("cluster-scoped-resources/nvidia.com/clusterpolicies/cluster-policy.yaml", as_yaml(policy))
        bundle.add("namespaces/gpu-operator/apps/daemonsets.yaml", as_list([daemonset(owner, nodes) for owner in OPERANDS]))
        bundle.add("namespaces/gpu-operator/core/pods.yaml", as_list([filled(pods[n % 20 == 0], n) for n in range(nodes)]))
        bundle.add("namespaces/gpu-operator/core/events.yaml", as_list([filled(events, n) for n in range(nodes)]))
        for number in range(nodes):
            bundle.add(f"cluster-scoped-resources/core/nodes/gpu-{number:04}.yaml", filled(node, number))
            add_host_files(bundle, number, log_bytes)
            for owner, (_, container, style) in OPERANDS.items():
                pod = f"{owner}-{suffix(number)}"
                bundle.add_pod_log(pod, "toolkit-validation", log_text("exporter", 1, pod))
                bundle.add_pod_log(pod, container, log_text(style, log_bytes, pod))


def write_events(path: Path, count: int, syntax: str) -> None:
    """One list as kubectl prints it, of four events for each pod. One in twenty is a warning."""

    def template(reason: str, message: str, level: str = "Normal") -> str:
        subject = {"kind": "Pod", "name": "train-SUFFIX", "namespace": "team", "uid": "0b1c5e0a-NUMBER"}
        fields = {"involvedObject": subject, "type": level, "reason": reason, "message": message, "count": 1}
        times = {"firstTimestamp": CREATED, "lastTimestamp": CREATED}
        source = {"source": {"component": "kubelet", "host": "NODE"}}
        event = named("Event", f"train-SUFFIX.{reason}", namespace="team") | fields | times | source
        if syntax == "yaml":
            return as_yaml([event])
        return textwrap.indent(json.dumps(event, indent=4, sort_keys=True), " " * 8)

    usual = [
        template("Scheduled", "Successfully assigned team/train-SUFFIX to NODE"),
        template("Pulled", 'Container image "registry.example.com/team/train:v1" already present on machine'),
        template("Created", "Created container train"),
        template("Started", "Started container train"),
    ]
    warning = template("BackOff", "Back-off restarting failed container train in pod train-SUFFIX_team", "Warning")
    items = [
        (warning if number % 20 == 19 else usual[number % 4])
        .replace("SUFFIX", suffix(number // 4))
        .replace("NUMBER", str(number // 4))
        .replace("NODE", f"gpu-{number // 4 % 1000:04}")
        for number in range(count)
    ]
    as_json = '{\n    "apiVersion": "v1",\n    "items": [\n%s\n    ],\n    "kind": "List"\n}\n'
    with new_bundle(path) as bundle:
        bundle.add(f"events.{syntax}", as_list(items) if syntax == "yaml" else as_json % ",\n".join(items))
