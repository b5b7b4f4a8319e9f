"""What the probe asks of an API server, and how it gets around refusals. tests/cluster runs it on real nodes."""

import base64
import re
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest

from support import gpu_objects
from support.api_run import Collector
from support.apiserver import ApiServer, answer_exec, gpu_node, operand_pod, probe_output, running
from support.binary import BINARY, write_files
from support.bundle import Bundle
from support.cluster import wait_until
from support.gpu_objects import NAMESPACE, OPERATOR_IMAGE, Object, named
from support.loopback import Exchange, Reply, refusal, reset, stall

PLUGIN_IMAGE = gpu_objects.OPERANDS["nvidia-device-plugin-daemonset"][2]
CREATE_POD = "POST .*/pods"


def created_pods(api: ApiServer) -> list[Object]:
    return [item for item in api.created if item["kind"] == "Pod"]


def image_of(pod: Object) -> str:
    return pod["spec"]["containers"][0]["image"]


def in_state(pod: Object, **state: Object) -> Object:
    return pod | {"status": {"phase": "Pending", "containerStatuses": [{"name": "probe", "state": state}]}}


def host_gaps(bundle: Bundle) -> dict[str, dict[str, str]]:
    return {gap["node"]: gap for gap in bundle.gaps if gap["what"] == "probe"}


def test_the_pod(api: ApiServer, collect: Collector) -> None:
    bundle = collect.whole_bundle()
    assert bundle.text("nodes/gpu-1/host/proc/cmdline") == "ro iommu=pt\n"
    assert api.created[0]["metadata"]["labels"]["pod-security.kubernetes.io/enforce"] == "privileged"
    spec = created_pods(api)[0]["spec"]
    assert spec["tolerations"] == [{"operator": "Exists"}]
    assert spec["automountServiceAccountToken"] is False
    assert spec["activeDeadlineSeconds"] <= 300
    assert spec["containers"][0]["env"] == [{"name": "NVIDIA_VISIBLE_DEVICES", "value": "void"}]
    assert spec["containers"][0]["volumeMounts"][0]["readOnly"]
    assert not api.requests("gpugather-.*/log")
    assert api.leftovers() == []


def test_a_fleet_is_probed_sickest_first_with_a_bound(api: ApiServer, collect: Collector) -> None:
    api.add_nodes(*(f"node-{number}" for number in range(120)))
    api.add(gpu_node("worst", gpus=0), gpu_node("silent", ready="Unknown"))
    bundle = collect.bundle()
    assert len(bundle.probed_nodes) == 123
    assert list(host_gaps(bundle)) == ["silent"]
    assert "worst" in [pod["spec"]["nodeName"] for pod in created_pods(api)[:100]]
    assert 50 < api.most_probe_pods <= 100
    assert api.leftovers() == []


def test_a_tenants_lookalike_image_is_never_run(api: ApiServer, collect: Collector) -> None:
    lookalike = operand_pod("gpu-1", "nvidia-operator-validator")
    lookalike["metadata"]["namespace"] = "tenant"
    lookalike["spec"] |= {"initContainers": [], "containers": [{"name": "nvidia-operator-validator", "image": "theirs"}]}
    api.add(lookalike)
    collect.bundle()
    assert {image_of(pod) for pod in created_pods(api)} == {PLUGIN_IMAGE}

    api.objects["pods"].clear()
    api.created.clear()
    api.add(lookalike)
    assert "--probe-image" in host_gaps(collect.bundle())["gpu-1"]["detail"]
    assert api.created == []
    assert collect.bundle("--probe-image", "mine").probed_nodes == {"gpu-1", "gpu-2"}


@pytest.mark.parametrize(
    "state",
    [
        {"waiting": {"reason": "ErrImagePull", "message": "not found"}},
        {"terminated": {"reason": "StartError", "message": 'exec: "sh": executable file not found in $PATH'}},
    ],
)
def test_the_next_image_is_tried(api: ApiServer, collect: Collector, state: Object) -> None:
    api.add(operand_pod("gpu-1", "nvidia-operator-validator"))
    api.admit = lambda pod: in_state(pod, **state) if image_of(pod) == OPERATOR_IMAGE else running(pod)
    assert collect.bundle().probed_nodes == {"gpu-1", "gpu-2"}
    tried = [(pod["spec"]["nodeName"], image_of(pod)) for pod in created_pods(api)]
    assert sorted(tried) == [("gpu-1", OPERATOR_IMAGE), ("gpu-1", PLUGIN_IMAGE), ("gpu-2", PLUGIN_IMAGE)]


def announce_start(api: ApiServer, pod: Object, container: str) -> Object:
    """The kubelet's event is there, and the pod's status lags behind."""
    about = {"kind": "Pod", "name": pod["metadata"]["name"], "fieldPath": f"spec.containers{{{container}}}"}
    api.add(named("v1", "Event", "started", pod["metadata"]["namespace"], reason="Started", involvedObject=about))
    return in_state(pod, waiting={"reason": "ContainerCreating"})


@pytest.mark.parametrize(("container", "probed"), [("probe", {"gpu-1"}), ("injected-sidecar", set())])
def test_only_the_probes_own_start_event_spares_the_wait_for_its_status(
    api: ApiServer, collect: Collector, container: str, probed: set[str]
) -> None:
    api.admit = lambda pod: announce_start(api, pod, container)
    assert collect.bundle("--node", "gpu-1", "--timeout", "4s").probed_nodes == probed
    assert len(api.requests("/exec")) == len(probed)


def test_a_container_that_ends_after_its_start_event_is_no_fault_of_exec(api: ApiServer, collect: Collector) -> None:
    def find_it_ended(asked: Exchange) -> None:
        api.add(in_state(created_pods(api)[0], terminated={"reason": "Error", "exitCode": 127}))
        asked.refuse(400, "container not found")

    api.add(operand_pod("gpu-1", "nvidia-operator-validator"))
    api.admit = lambda pod: announce_start(api, pod, "probe") if image_of(pod) == OPERATOR_IMAGE else running(pod)
    api.misbehave("/exec", find_it_ended, times=1)
    assert collect.bundle("--node", "gpu-1").probed_nodes == {"gpu-1"}
    assert [image_of(pod) for pod in created_pods(api)] == [OPERATOR_IMAGE, PLUGIN_IMAGE]
    assert not api.requests("gpugather-.*/log")


def test_pull_secrets_are_used_where_they_are(api: ApiServer, collect: Collector) -> None:
    for pod in api.objects["pods"].values():
        pod["spec"]["imagePullSecrets"] = [{"name": "mirror"}]
    denied = {"reason": "ImagePullBackOff"}
    api.admit = lambda pod: running(pod) if pod["spec"]["imagePullSecrets"] else in_state(pod, waiting=denied)
    collect.whole_bundle()
    assert {pod["metadata"]["namespace"] for pod in created_pods(api) if pod["spec"]["imagePullSecrets"]} == {NAMESPACE}


def test_an_scc_refusal_is_explained(api: ApiServer, collect: Collector) -> None:
    api.misbehave(CREATE_POD, refusal(403, "unable to validate against any security context constraint"))
    gap = host_gaps(collect.bundle())["gpu-1"]
    assert gap["reason"] == "forbidden" and "add-scc-to-user" in gap["detail"]
    assert api.leftovers() == []


def test_a_creation_whose_reply_is_lost(api: ApiServer, collect: Collector) -> None:
    def create_and_reset(asked: Exchange) -> None:
        asked.send = lambda *_: reset(asked)
        api.behave(asked)

    api.misbehave("POST /api/v1/namespaces$", create_and_reset, times=1)
    api.misbehave("POST /api/v1/namespaces$", refusal(409, "already exists"))
    collect.whole_bundle()
    assert api.leftovers() == []


def test_exec_version_4(api: ApiServer, collect: Collector) -> None:
    api.misbehave("/exec", partial(answer_exec, version="v4"))
    collect.whole_bundle()


@pytest.mark.parametrize("status", [True, False])
def test_output_cut_short_is_noticed(api: ApiServer, collect: Collector, status: bool) -> None:
    api.misbehave("/exec", partial(answer_exec, end=False, status=status))
    bundle = collect.bundle()
    assert bundle.probed_nodes == set()
    assert {(gap["what"], gap["reason"]) for gap in bundle.gaps} == {("probe", "cut short"), ("host/proc/cmdline", "cut short")}
    assert "nodes/gpu-1/host/proc/cmdline" in bundle.files


@pytest.mark.parametrize("fault", [refusal(400, "Upgrade request required"), reset, stall])
def test_pod_logs_stand_in_for_exec(api: ApiServer, collect: Collector, fault: Reply) -> None:
    def script_of(pod: Object) -> list[str]:
        return pod["spec"]["containers"][0]["command"][3:]

    def serve_log(asked: Exchange) -> None:
        [pod] = [pod for pod in created_pods(api) if f"/{pod['metadata']['name']}/" in asked.path]
        asked.send(probe_output(script_of(pod)[1], {"dmesg.log": "boot\n"}) if script_of(pod) else b"")

    api.admit = lambda pod: in_state(pod, terminated={"exitCode": 0}) if script_of(pod) else running(pod)
    api.misbehave("/exec", fault)
    api.misbehave("gpugather-.*/log", serve_log)
    assert collect.whole_bundle("--request-timeout", "2s").text("nodes/gpu-2/dmesg.log") == "boot\n"
    assert api.leftovers() == []


@pytest.mark.parametrize("kept", [1.0, 0.5], ids=["whole", "cut"])
def test_a_pods_log_is_encrypted_to_the_run(api: ApiServer, collect: Collector, tmp_path: Path, kept: float) -> None:
    files: dict[str, str | bytes] = {"etc/docker/daemon.json": '{"http-proxy": "http://ops:p@Cn4ry@proxy:3128"}\n'}
    host = write_files(tmp_path / "host", files)
    stored: list[bytes] = []

    def serve_log(asked: Exchange) -> None:
        [pod] = [pod for pod in created_pods(api) if f"/{pod['metadata']['name']}/" in asked.path]
        command = [word.replace("$$", "$") for word in pod["spec"]["containers"][0]["command"]]
        if "pod-log" in command:
            stored.append(subprocess.check_output([str(host) if word == "/host" else word for word in command]))
        asked.send(stored[-1][: int(len(stored[-1]) * kept)] if "pod-log" in command else b"")

    api.admit = lambda pod: in_state(pod, terminated={"exitCode": 0}) if "pod-log" in str(pod) else running(pod)
    api.misbehave("/exec", refusal(403))
    api.misbehave("gpugather-.*/log", serve_log)
    bundle = collect.bundle("--node", "gpu-1")
    [log] = stored
    assert log.startswith(b"-----BEGIN CMS-----") and b"proxy" not in base64.b64decode(b"".join(log.splitlines()[1:-1]))
    if kept < 1:
        assert "encrypted log is not whole" in host_gaps(bundle)["gpu-1"]["detail"]
    else:
        assert re.search(r"ops:\[REDACTED:password:\d+]@proxy:3128", bundle.text("nodes/gpu-1/host/etc/docker/daemon.json"))


def test_nothing_goes_into_a_pod_log_that_cannot_be_read(api: ApiServer, collect: Collector) -> None:
    api.misbehave("/exec|/log", refusal(403))
    assert host_gaps(collect.bundle())["gpu-1"]["reason"] == "forbidden"
    assert all("sleep" in pod["spec"]["containers"][0]["command"][-1] for pod in created_pods(api))


def test_node_logs_are_the_last_resort(api: ApiServer, collect: Collector) -> None:
    denial = b"type=AVC msg=audit(1.0:1): avc:  denied  { write }\n"
    api.misbehave("POST", refusal(403))
    api.misbehave("query=containerd", lambda asked: asked.send(b"a line\nthe last"))
    api.misbehave("query=", lambda asked: asked.send(b'<!doctype html>\n<pre><a href="pods/">pods/</a></pre>\n'))
    api.misbehave("audit.log", lambda asked: asked.send(b"type=EXECVE a0=private\n" + denial))
    bundle = collect.bundle()
    files = {name: content for name, content in bundle.files.items() if name.startswith("nodes/gpu-1/")}
    assert files == {"nodes/gpu-1/journal/containerd.log": b"a line\nthe last\n", "nodes/gpu-1/audit.log": denial}
    assert bundle.probed_nodes == set()


def test_a_failed_clean_up_is_told(api: ApiServer, collect: Collector) -> None:
    api.misbehave("DELETE", refusal(403))
    collect.bundle()
    assert f"kubectl delete namespace {api.created[0]['metadata']['name']}" in collect.stderr


def test_nodes_that_the_deadline_cut_off_are_named(api: ApiServer, collect: Collector) -> None:
    api.add_nodes(*(f"node-{number}" for number in range(110)))
    api.admit = lambda pod: pod
    bundle = collect.bundle("--timeout", "8s")
    assert bundle.manifest["partial"]
    assert [gap["reason"] for gap in host_gaps(bundle).values()] == ["deadline"] * 112
    assert bundle.report["verdict"] != "healthy"
    assert api.leftovers() == []


@pytest.mark.parametrize("moment", ["POST /api/v1/namespaces$", CREATE_POD, "/exec"])
def test_a_signal_at_any_moment_leaves_nothing(api: ApiServer, moment: str) -> None:
    def signal_then_serve(asked: Exchange) -> None:
        process.send_signal(signal.SIGTERM)
        time.sleep(0.5)
        api.behave(asked)

    output = api.folder / "bundle.tar.gz"
    api.misbehave(moment, signal_then_serve, times=1)
    with subprocess.Popen([BINARY, "collect", "--yes", "-o", output], stdout=subprocess.DEVNULL) as process:
        assert process.wait(60) == 143
    assert "interrupted" in {gap["reason"] for gap in host_gaps(Bundle(output)).values()}
    assert api.created and api.leftovers() == []


def test_leftovers_go_only_once_their_run_is_certainly_dead(api: ApiServer, collect: Collector) -> None:
    def namespace(name: str, age: int) -> Object:
        created = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - age))
        annotations = {"gpugather/process": "elsewhere/4194000", "gpugather/lifetime-seconds": "330"}
        metadata = {"labels": {"gpugather/run": "1"}, "annotations": annotations, "creationTimestamp": created}
        return named("v1", "Namespace", name, metadata=metadata)

    api.add(namespace("gpugather-old", 400), namespace("gpugather-young", 100), namespace("not-ours", 400))
    api.misbehave("/exec", stall, times=2)
    with subprocess.Popen([BINARY, "collect", "--yes", "-o", api.folder / "live.tar.gz"]) as live:
        wait_until(lambda: len(api.requests("/exec")) == 2, "the first run's pods are up")
        live.send_signal(signal.SIGSTOP)
        its_own = [item["metadata"]["name"] for item in api.created]
        try:
            collect.whole_bundle()
            assert sorted(api.leftovers()) == sorted([*its_own, "gpugather-young"])
        finally:
            live.kill()
    collect.whole_bundle()
    assert api.leftovers() == ["gpugather-young"]
    assert ("", "not-ours") in api.objects["namespaces"]
