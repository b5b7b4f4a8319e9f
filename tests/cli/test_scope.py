"""What a verdict covers, several captures at once, and what `diff` may call gone."""

import copy
import json
import shutil
from pathlib import Path
from typing import Any

import pytest
from support.binary import FIXTURES, Gpugather, write_files
from support.report_inputs import site_rule
from support.shell import open_shell

BOOT = "[    0.000000] Linux version 5.15.0-130-generic (buildd@host) #140 SMP\n[    9.100000] NVRM: loading NVIDIA UNIX x86_64 Kernel Module  550.54.15\n"
XID = "[  900.100000] NVRM: Xid (PCI:0000:17:00): 79, pid=0, GPU has fallen off the bus.\n"
LATER = "[ 5000.100000] eth0: renamed from veth1\n[ 5001.100000] eth0: link becomes ready\n"
DMESG = "nodes/gpu-2/dmesg.log"
MANIFEST: dict[str, Any] = {
    "kind": "GpugatherManifest",
    "format": 1,
    "run": {"context": "prod", "server": "https://api.prod.test"},
    "collected": [{"what": kind, "namespace": "*", "complete": True} for kind in ("Node", "Pod")],
    "gaps": [],
}


def bundle(folder: Path, minute: int = 0, files: dict[str, str] | None = None, refused: tuple[str, ...] = (), **run: str) -> Path:
    """The healthy fixture as `collect` would have left it with the flags of `run`."""
    shutil.copytree(FIXTURES / "healthy" / "containers", folder)
    manifest = copy.deepcopy(MANIFEST)
    manifest["run"] |= {"started": f"2025-03-09T10:{minute:02}:00Z"} | run
    probed = [] if "read_only" in run else run.get("nodes", "gpu-1,gpu-2").split(",")
    manifest["collected"] = [one for one in manifest["collected"] if one["what"] not in refused]
    manifest["collected"] += [{"what": "probe", "node": node, "complete": True} for node in probed]
    manifest["gaps"] = [{"what": what, "namespace": "*", "reason": "forbidden"} for what in refused]
    for node in {"gpu-1", "gpu-2"} - set(probed):
        shutil.rmtree(folder / "nodes" / node, ignore_errors=True)
    return write_files(folder, {"manifest.json": json.dumps(manifest, indent=1)} | (files or {}))


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        ({}, "Each of the 2 GPU nodes offers its GPUs."),
        ({"nodes": "gpu-1"}, "gpu-1 offers its GPUs. Not covered: the logs and host state of gpu-2 (--node)."),
        ({"since": "5400s"}, "Not covered: log lines older than 90m (--since)."),
        ({"namespaces": "gpu-operator,shop"}, "Not covered: namespaces other than gpu-operator, shop (-n)."),
        ({"read_only": "true"}, "Not covered: host state (--read-only)."),
        ({"refused": ("Job", "LimitRange")}, "Not covered: Job, LimitRange (not collected)."),
    ],
)
def test_healthy_names_what_it_covers(gpugather: Gpugather, tmp_path: Path, run: dict[str, Any], reason: str) -> None:
    report = gpugather.analyze(bundle(tmp_path / "prod", **run))
    assert report["verdict"] == "healthy" and report["verdict_reason"].endswith(reason)
    assert len(report["narrowings"]) == len(run)
    assert report["captures"] == [{"input": 0, "name": "prod", "cluster": "prod", "time": 1741514400, "superseded": False}]


def test_a_node_that_was_left_out_is_not_healthy(gpugather: Gpugather, tmp_path: Path) -> None:
    given = bundle(tmp_path / "prod", nodes="gpu-1")
    assert gpugather.analyze(given, "--node", "gpu-2")["verdict"] == "inconclusive"
    assert gpugather.analyze(given, "--node", "gpu-1")["verdict_reason"] == "gpu-1 offers its GPUs. Not covered: gpu-2 (--node)."


def test_the_clock_is_the_capture_time_by_the_clusters_own(gpugather: Gpugather, tmp_path: Path) -> None:
    given = bundle(tmp_path / "prod", 59, cluster_time="2025-03-09T10:00:00Z")
    assert gpugather.query(given, "SELECT now FROM clock") == [{"now": 1741514400}]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ({}, {"server": "https://api.lab.test"}, False),
        ({"cluster_id": "a"}, {"cluster_id": "b"}, False),
        ({"cluster_id": "a"}, {"cluster_id": "a", "server": "https://10.0.0.1"}, True),
    ],
)
def test_different_clusters_are_refused(gpugather: Gpugather, tmp_path: Path, one: dict[str, Any], other: dict[str, Any], same: bool) -> None:
    both = [bundle(tmp_path / "all/prod", **one), bundle(tmp_path / "all/lab", 5, **other)]
    for inputs in (both, [tmp_path / "all"]):
        for command in (["analyze", *inputs], ["logs", *inputs], ["shell", *inputs, "--", "true"]):
            lines = gpugather.run(*command, code=0 if same else 2).stderr.splitlines()
            assert same or (len(lines) == 1 and "prod (" in lines[0] and "different clusters" in lines[0])


def fates(report: dict[str, Any]) -> list[tuple[str, list[str]]]:
    return [(one["fate"], one["nodes"]) for one in report["history"]]


@pytest.mark.parametrize("in_one_folder", [False, True])
def test_the_newest_capture_decides(gpugather: Gpugather, tmp_path: Path, in_one_folder: bool) -> None:
    captures = [bundle(tmp_path / "all/a", 30, {DMESG: BOOT}), bundle(tmp_path / "all/b", 20, {DMESG: BOOT + XID}), bundle(tmp_path / "all/c", 10)]
    report = gpugather.analyze(*([tmp_path / "all"] if in_one_folder else captures))
    assert (report["verdict"], report["findings"], fates(report)) == ("healthy", [], [("gone", ["gpu-2"])])
    assert [(one["name"], one["superseded"]) for one in report["captures"]] == [("c", True), ("b", True), ("a", False)]
    assert "Gone, last seen 2025-03-09 10:20:00" in gpugather.run("analyze", *captures).stdout
    worse = gpugather.analyze(*captures[1:])
    assert (worse["verdict"], fates(worse)) == ("problems", [("came", ["gpu-2"])])


def test_captures_of_different_nodes_add_up(gpugather: Gpugather, tmp_path: Path) -> None:
    report = gpugather.analyze(bundle(tmp_path / "a", 0, {DMESG: BOOT + XID}, nodes="gpu-2"), bundle(tmp_path / "b", 5, nodes="gpu-1"))
    assert (report["findings"][0]["nodes"], report["history"], report["narrowings"]) == (["gpu-2"], [], [])


def test_a_hosts_own_bundle_adds_to_the_clusters(gpugather: Gpugather, tmp_path: Path) -> None:
    manifest = MANIFEST | {"run": {"started": "2025-03-09T09:00:00Z", "local": "true"}, "collected": [{"what": "probe", "node": "gpu-2", "complete": True}]}
    host = write_files(tmp_path / "host", {"manifest.json": json.dumps(manifest, indent=1), DMESG: BOOT + XID})
    assert gpugather.analyze(host, bundle(tmp_path / "objects", read_only="true"))["findings"][0]["nodes"] == ["gpu-2"]
    assert fates(gpugather.analyze(host, bundle(tmp_path / "full", files={DMESG: BOOT}))) == [("gone", ["gpu-2"])]


JOURNAL, JAM = "nodes/gpu-2/journal/widget.log", "2025-03-09T08:00:00+0000 gpu-2 widget[7]: widget jam: stuck\n"
QUIET = "2025-03-09T10:00:00+0000 gpu-2 widget[7]: widget turns\n"
POD = "namespaces/shop/core/pods.yaml"
JAMMED_POD = "kind: Pod\napiVersion: v1\nmetadata: {name: job, namespace: shop}\nspec: {nodeName: gpu-2}\nstatus: {phase: Failed, message: 'widget jam: stuck'}\n"


def test_shell_serves_the_newest_capture_and_logs_searches_them_all(gpugather: Gpugather, tmp_path: Path) -> None:
    older, newer = bundle(tmp_path / "older", 0, {POD: JAMMED_POD, JOURNAL: JAM}), bundle(tmp_path / "newer", 5)
    for inputs, has_pod in (([older], True), ([older, newer], False), ([newer, older], False)):
        with open_shell(*inputs) as shell:
            assert ("job" in shell.ask("/api/v1/pods").names) == has_pod
    assert "widget jam" in gpugather.run("logs", older, newer).stdout


@pytest.mark.parametrize(
    ("before", "after", "lacks"),
    [
        ({DMESG: BOOT + XID}, {"files": {DMESG: BOOT + LATER}}, ""),
        ({DMESG: BOOT + XID}, {"files": {DMESG: LATER}}, "start of the kernel log"),
        ({DMESG: BOOT + XID}, {"nodes": "gpu-1"}, "--node"),
        ({JOURNAL: JAM}, {"files": {JOURNAL: QUIET}}, ""),
        ({JOURNAL: JAM}, {"files": {JOURNAL: QUIET}, "since": "3600s"}, "--since"),
        ({JOURNAL: JAM}, {"read_only": "true"}, "journal"),
        ({POD: JAMMED_POD}, {}, ""),
        ({POD: JAMMED_POD}, {"namespaces": "gpu-operator"}, "the namespace shop"),
        ({POD: JAMMED_POD}, {"refused": ("Pod",)}, "Pod (not collected)"),
    ],
)
def test_gone_only_if_after_would_have_shown_it(
    gpugather: Gpugather, tmp_path: Path, before: dict[str, str], after: dict[str, Any], lacks: str
) -> None:
    rules = site_rule(tmp_path, stage="hardware", detect=[
        {"log": "widget jam", "confidence": "confirmed"},
        {"query": "SELECT source, line, node FROM pods WHERE namespace = 'shop'", "confidence": "confirmed"}])  # fmt: skip
    sides = [bundle(tmp_path / "before", 0, before), bundle(tmp_path / "after", 5, **after)]
    comparison = json.loads(gpugather.run("diff", *sides, "--format", "json", "--rules", rules).stdout)
    assert (bool(comparison["gone"]), bool(comparison["unverified"])) == (not lacks, bool(lacks))
    assert all(lacks in " ".join(one["missing"]) for one in comparison["unverified"])
