"""Fixes, pasted into a shell with the real kubectl and helm, on a cluster of their own."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import installs, schemas
from support.binary import ROOT, Gpugather, write_files
from support.cluster import Object, running_cluster, wait_until
from support.dry_run import record_calls, refusal, sample_objects
from support.fix_faults import FAULTS, NODE_PROGRAMS, Fault
from support.gpu_cluster import advertise, is_ready, stage_hardware
from support.gpu_objects import NAMESPACE, named, node_labels
from support.helm import Shell, shell_with_helm

RELEASE = f"gpu-operator nvidia/gpu-operator -n {NAMESPACE}"
POD_COUNT = 6


@pytest.fixture(scope="module")
def shell(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Shell]:
    """One GPU node, under a real Helm release of the stand-in chart."""
    with running_cluster(1) as cluster, shell_with_helm(cluster, tmp_path_factory.mktemp("shell")) as opened:
        node = cluster.nodes[0]
        privileged = {"labels": {"pod-security.kubernetes.io/enforce": "privileged"}}
        cluster.apply(*schemas.strict_definitions(), named("v1", "Namespace", NAMESPACE, metadata=privileged))
        cluster.kubectl("wait", "--for=condition=Established", "crd", "--all", "--timeout=120s")
        stage_hardware(node, "nvidia")
        labels = json.dumps({"metadata": {"labels": node_labels("container")}})
        cluster.kubectl("patch", "node", node.name, "--type=merge", "-p", labels)
        advertise(node, "nvidia.com/gpu")
        for name, script in NODE_PROGRAMS.items():
            (write_files(node.root / "run/faults/bin", {name: f"#!/bin/sh\n{script}\n"}) / name).chmod(0o755)
        for name in ["tee", "mv", "rm", "grep", "cat"]:
            (node.root / "run/faults/host").mkdir(exist_ok=True)
            (node.root / "run/faults/host" / name).symlink_to(shutil.which(name) or name)
        opened.run(f"helm install {RELEASE} --version v25.10.0 --set-json 'toolkit.env=[{{\"name\":\"MINE\",\"value\":\"kept\"}}]'")
        yield opened


def is_settled(shell: Shell) -> bool:
    items = shell.cluster.items("pods,daemonsets", "-n", NAMESPACE)
    pods = [one for one in items if one["kind"] == "Pod"]
    current = all(one["status"].get("observedGeneration") == one["metadata"]["generation"]
                  and one["status"].get("updatedNumberScheduled") == one["status"]["numberReady"] == 1
                  for one in items if one["kind"] == "DaemonSet")  # fmt: skip
    return current and len(pods) == POD_COUNT and all(map(is_ready, pods))


def findings(shell: Shell, gpugather: Gpugather, fault: Fault) -> list[Object]:
    bundle = gpugather.folder / f"bundle-{len(list(gpugather.folder.glob('bundle-*')))}.tar.gz"
    shell.cluster.collect(bundle, *(["--probe-image", "registry.test/busybox:1"] if fault.needs_host else ["--read-only"]))
    return gpugather.analyze(bundle)["findings"]


def paste(shell: Shell, step: Object) -> int:
    if not step["on_node"]:
        done = shell.run(step["command"], code=None)
    else:
        # Only stand-ins and a few harmless programs are in reach, since a node shares this machine's kernel.
        node_shell = ["/usr/bin/env", "PATH=/run/faults/bin:/run/faults/host", "/bin/sh", "-c", step["command"]]
        done = subprocess.run([ROOT / "tests/cluster/real-cluster", "on", shell.cluster.folder, "1", *node_shell],
                              capture_output=True, text=True, check=False)  # fmt: skip
    print(step["command"], done.stdout, done.stderr, sep="\n")
    return done.returncode


def desired_state(shell: Shell) -> list[Object]:
    return [one["spec"] for one in shell.cluster.items("clusterpolicies,daemonsets,servicemonitors,kubevirts", "-n", NAMESPACE)]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.rule + fault.variant)
def test_the_first_fix_cures_the_fault_and_outlasts_an_upgrade(shell: Shell, gpugather: Gpugather, fault: Fault) -> None:
    node = shell.cluster.nodes[0]
    wait_until(lambda: is_settled(shell), "the operands are ready")
    with fault.staged(shell):
        seen: list[Object] = []

        def comes_first() -> bool:
            seen[:] = findings(shell, gpugather, fault)
            print([one["rule"] for one in seen])
            return [one["rule"] for one in seen[:1]] == [fault.rule]

        wait_until(comes_first, f"{fault.rule} is the first finding", 60)
        for step in seen[0]["remediation"]:
            if step["option"] <= 1 and step["command"]:
                assert paste(shell, step) == 0
        wait_until(lambda: is_settled(shell), "the operands are ready")
        assert fault.rule not in [one["rule"] for one in findings(shell, gpugather, fault)]
        assert not shell.cluster.items("nodes")[0]["spec"].get("unschedulable"), node.name

        fixed = desired_state(shell)
        version = json.loads(shell.run(f"helm get metadata gpu-operator -n {NAMESPACE} -o json").stdout)["version"]
        shell.run(f"helm upgrade {RELEASE} --version {version} --reuse-values")
        assert desired_state(shell) == fixed
        assert {"name": "MINE", "value": "kept"} in fixed[0]["toolkit"]["env"]
        assert "nvidia.com/gpu" in [one["key"] for one in fixed[0]["daemonsets"]["tolerations"]]


def test_kubectl_and_helm_accept_every_built_in_fix(shell: Shell, gpugather: Gpugather) -> None:
    rules = installs.always_firing(gpugather.folder / "rules", dict(installs.stated_fixes()))
    commands: dict[str, str] = {}
    for files in installs.INSTALLS.values():
        for rule, steps in installs.render(gpugather, files, rules)[1].items():
            for step in steps + [blank for one in steps for blank in one["placeholders"]]:
                command = re.sub(r"<(\w+)>", lambda blank: installs.sample(blank[1]), step["command"])
                if not step["on_node"] and re.search(r"\b(kubectl|helm|oc) ", command):
                    commands.setdefault(re.sub(r"\boc (?!debug|adm (policy|release|upgrade)|-n \S+ tag)(adm )?", "kubectl ", command), rule)
    calls = record_calls(gpugather, commands)
    with shell.cluster.having(*sample_objects()):
        shell.run(f"helm install nvidia-device-plugin nvdp/nvidia-device-plugin -n {NAMESPACE} && "
                  f"helm install dcgm-exporter gpu-helm-charts/dcgm-exporter -n {NAMESPACE}")  # fmt: skip
        with ThreadPoolExecutor(2) as pool:
            refusals = list(pool.map(lambda call: refusal(shell, call), calls))
    print(f"{len(calls)} calls from {len(commands)} commands")
    refused = [f"{calls[call]}: {call.words}: {why}" for call, why in zip(calls, refusals) if why]
    assert len(calls) > 200 and not refused, "\n".join(refused)
