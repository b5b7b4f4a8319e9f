"""The GitHub Action."""

import shutil
import subprocess
from pathlib import Path

import yaml

from support.action import ACTION, run_action
from support.binary import write_files
from support.cluster import Cluster
from support.report_inputs import site_rule
from support.roots import STATIC_BINARY


def test_it_reports_and_fails_only_as_a_gate(cluster: Cluster, tmp_path: Path) -> None:
    run = run_action(tmp_path, {"args": "--read-only", "fail-on": "warning"}, cluster.command())
    assert (run.code, run.outputs["verdict"]) == (0, "healthy") and "healthy" in run.summary
    assert {".gz", ".html", ".xml"} <= {path.suffix for path in Path(run.outputs["folder"]).iterdir()}

    detect = [{"log": "Starting webserver", "confidence": "confirmed", "while_healthy": True}]
    args = f"--read-only\n--rules {site_rule(tmp_path, detect=detect)}"
    run = run_action(tmp_path, {"args": args}, cluster.command())
    assert (run.code, run.outputs["verdict"]) == (0, "problems") and "A widget reports jam" in run.summary
    assert run_action(tmp_path, {"args": args, "fail-on": "critical"}, cluster.command()).code == 1


def test_given_the_executable_it_needs_nothing_of_debian(cluster: Cluster, tmp_path: Path) -> None:
    downloaded = shutil.copyfile(STATIC_BINARY, tmp_path / "as downloaded")
    (tmp_path / "bin").mkdir()
    for program in "bash cat cut grep head install mktemp sed sha256sum".split():
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    bare_runner = cluster.command("env", f"PATH={tmp_path / 'bin'}")
    run = run_action(tmp_path, {"executable": str(downloaded), "args": "--read-only", "fail-on": "warning"}, bare_runner)
    assert (run.code, run.outputs["verdict"]) == (0, "healthy")


def test_with_an_executable_that_does_not_run_it_warns_and_a_gate_fails(tmp_path: Path) -> None:
    for name in write_files(tmp_path, {"for-another-cpu": b"\x7fELF\0"}) / "for-another-cpu", tmp_path / "missing":
        run = run_action(tmp_path, {"executable": str(name)}, [])
        assert run.code == 0 and "::warning::the input executable" in run.log
        assert run_action(tmp_path, {"executable": str(name), "fail-on": "warning"}, []).code == 2


def test_without_a_cluster_it_warns_and_a_gate_fails(tmp_path: Path) -> None:
    run = run_action(tmp_path, {}, [])
    assert run.code == 0 and "::warning::" in run.log and "verdict" not in run.outputs
    assert run_action(tmp_path, {"fail-on": "warning"}, []).code == 2


def test_each_run_uploads_under_its_own_name_and_may_fail_to(tmp_path: Path) -> None:
    names = {run_action(tmp_path, {}, []).outputs["artifact"] for _ in range(2)}
    assert len(names) == 2 and all(name.startswith("gpugather-") and "*" not in name for name in names)
    assert run_action(tmp_path, {"artifact-name": "mine"}, []).outputs["artifact"] == "mine"
    upload = yaml.safe_load((ACTION / "action.yml").read_text())["runs"]["steps"][1]
    assert upload["continue-on-error"] and "outputs.artifact" in upload["with"]["name"]


def test_actionlint_accepts_it(tmp_path: Path) -> None:
    """actionlint reads only workflows, so one job uses the action and another is made of its steps."""
    action = yaml.safe_load((ACTION / "action.yml").read_text())
    use = {"id": "gather", "uses": "./action", "with": dict.fromkeys(action["inputs"], "x")}
    outputs = {name: output["value"] for name, output in action["outputs"].items()}
    workflow = {
        "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}},
        "jobs": {
            "caller": {"runs-on": "ubuntu-latest", "steps": [use], "outputs": {"v": "${{ steps.gather.outputs.verdict }}"}},
            "inlined": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"], "outputs": outputs},
        },
    }
    shutil.copytree(ACTION, tmp_path / "action")
    write_files(tmp_path, {".git/HEAD": "", ".github/workflows/check.yml": yaml.safe_dump(workflow)})
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
