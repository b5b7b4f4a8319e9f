"""Secrets in and beside the lines that findings quote reach no report, query result or diff."""

from pathlib import Path

import pytest

from support import canaries
from support.binary import FIXTURES, Gpugather, write_files
from support.canaries import Canaries

DRIVER_LOG = """\
+ export NGC_API_KEY=@@
-----BEGIN PRIVATE KEY-----
@@@@
-----END PRIVATE KEY-----
Could not resolve Linux kernel version (proxy http://svc:@@@proxy.example.com:3128) token=@@
- name: REGISTRY_PASSWORD
  value: @@
"""
POD = """\
apiVersion: v1
kind: Pod
metadata:
  name: nvidia-device-plugin-daemonset-x7k2p
  namespace: gpu-operator
  labels: {app: nvidia-device-plugin-daemonset, example.com/token: @@}
spec:
  nodeName: gpu-1
  containers:
  - name: nvidia-device-plugin
    args: [--token, @@]
    env:
    - name: NGC_API_KEY
      value: @@
    image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
status:
  phase: Pending
  containerStatuses:
  - name: nvidia-device-plugin
    state:
      waiting:
        message: 'failed to pull image: https://robot:@@@nvcr.io/v2: 401 Unauthorized password=@@'
        reason: ErrImagePull
"""
POLICY = """\
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  driver:
    env: [{name: LICENSE_TOKEN, value: @@}]
    registryPassword: @@
"""
PASTE = "$ helm upgrade gpu-operator nvidia/gpu-operator --set driver.password=@@\nError: UPGRADE FAILED\n"
FILES = {"driver.log": DRIVER_LOG, "pod.yaml": POD, "policy.yaml": POLICY, "paste.txt": PASTE,
         "config.toml": canaries.CONTAINERD_CONFIG, "describe.txt": canaries.DESCRIBE_TEXT}  # fmt: skip


@pytest.fixture
def planted(tmp_path: Path) -> Canaries:
    secrets = Canaries()
    write_files(tmp_path / "input", {name: secrets.fill(text) for name, text in FILES.items()})
    return secrets


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html", "junit"])
def test_reports(gpugather: Gpugather, planted: Canaries, form: str) -> None:
    done = gpugather.run("analyze", "input", "--format", form, "--verbose")
    assert "Could not resolve Linux kernel version" in done.stdout
    assert planted.leaks(done.stdout + done.stderr) == []


def test_every_cell_of_every_table(gpugather: Gpugather, planted: Canaries) -> None:
    tables = gpugather.query(gpugather.folder / "input", "")
    # In hexadecimal, which redacting the result would not see through.
    cells = [f'SELECT hex("{column}") FROM {table["table"]}' for table in tables for column in table["columns"].split(", ")]
    result = "".join(gpugather.run("query", "input", " UNION ".join(cells[at : at + 400])).stdout for at in range(0, len(cells), 400))
    assert b"Could not resolve Linux kernel version".hex().upper() in result
    assert planted.leaks(result) == []


@pytest.mark.parametrize("command", [["analyze", "--verbose"], ["analyze", "--format", "json"], ["logs"]])
def test_a_secret_that_the_terminal_wrapped(gpugather: Gpugather, tmp_path: Path, command: list[str]) -> None:
    paste = "Could not resolve Linux kernel version (proxy http://svc:Winterbe\nrg2024!x@proxy.example.com:3128)\n"
    shown = gpugather.run(*command, write_files(tmp_path / "input", {"paste.txt": paste})).stdout
    assert "Could not resolve Linux kernel version" in shown
    assert "Winterbe" not in shown and "rg2024" not in shown


def test_diff(gpugather: Gpugather, planted: Canaries) -> None:
    done = gpugather.run("diff", FIXTURES / "healthy" / "containers", "input")
    assert "driver.registryPassword" in done.stdout
    assert planted.leaks(done.stdout) == []
