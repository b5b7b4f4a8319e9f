"""What `./dev package` makes, at work on the real cluster."""

import hashlib
import os
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pytest
import yaml

from support.binary import BINARY, FIXTURES, ROOT
from support.bundle import Bundle
from support.cluster import Cluster, wait_until
from support.gpu_objects import named
from support.roots import DEMO_CAUSE

PACKAGING = ROOT / "packaging"
JOB = yaml.safe_load((PACKAGING / "job.yaml").read_text())
IMAGE = JOB["spec"]["template"]["spec"]["containers"][0]["image"]
NODES = {"gpu-node-1", "gpu-node-2"}


@pytest.fixture(scope="module")
def dist(cluster: Cluster, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """With the image on every node and the shipped RBAC applied."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([PACKAGING / "build.sh", folder, BINARY.parent], check=True)
    for node in cluster.nodes:
        cluster.script("on", str(node.number), "ctr", "-n", "k8s.io", "images", "import", *folder.glob("*-image.tar"))
    with cluster.having(*yaml.safe_load_all((PACKAGING / "rbac/full.yaml").read_text())):
        yield folder


def wait_for_collection(cluster: Cluster, *pods: str) -> None:
    def phases() -> list[str]:
        return [pod["status"]["phase"] for pod in cluster.items("pods", "-n", "gpugather", *pods)]

    wait_until(lambda: phases() not in ([], ["Pending"]), "the pod has collected")
    assert phases() == ["Running"], cluster.kubectl("logs", "-n", "gpugather", "--all-containers", *pods, code=None)


def test_the_job_yields_a_bundle_with_host_state(cluster: Cluster, dist: Path, tmp_path: Path) -> None:
    with cluster.having(JOB):
        wait_for_collection(cluster, "-l", "job-name=gpugather")
        cluster.kubectl("-n", "gpugather", "wait", "job/gpugather", "--for=jsonpath={.status.ready}=1", "--timeout=2m")
        fetch = "exec -n gpugather job/gpugather -c hold -- cat /tmp/bundle.tar.gz".split()
        (tmp_path / "bundle.tar.gz").write_bytes(cluster.run("kubectl", *fetch, text=False).stdout)
    bundle = Bundle(tmp_path / "bundle.tar.gz")
    assert bundle.probed_nodes == NODES and bundle.report["verdict"] == "healthy"
    assert "driver=nvidia" in bundle.text("nodes/gpu-node-1/pci-devices.txt")


# What oc 4.20 has the gather container run, in outline: a watch on the disk beside the gather, which gets a session of
# its own if the image has the three programs for that. It ends well even if the gather never started.
OC_WRAPPER = """
sessions=false; command -v setsid && command -v ps && command -v pkill && sessions=true
(used=$(df -P /must-gather | awk 'NR==2 {print $5}' | sed 's/%//'); [ "$used" -ge 0 ] && ps -o sess --no-headers &&
  pkill --signal 0 --session 0 && touch /must-gather/watched) &
if $sessions; then
  setsid -w bash <<-END
/usr/bin/gather
END
else /usr/bin/gather; fi; sync
"""


def test_the_image_does_what_oc_adm_must_gather_asks(cluster: Cluster, dist: Path, tmp_path: Path) -> None:
    """There is no oc here: this pod has the shape of oc's, and uses the programs that oc's does."""
    shared = {"image": IMAGE, "volumeMounts": [{"name": "out", "mountPath": "/must-gather"}]}
    spec = {
        "serviceAccountName": "gpugather",
        "restartPolicy": "Never",
        "terminationGracePeriodSeconds": 0,
        "initContainers": [shared | {"name": "gather", "command": ["/bin/bash", "-c", OC_WRAPPER]}],
        "containers": [shared | {"name": "copy", "command": ["/bin/bash", "-c", "sleep infinity & wait"]}],
        "volumes": [{"name": "out", "emptyDir": {}}],
    }
    with cluster.having(named("v1", "Pod", "must-gather", "gpugather", metadata={"labels": {"app": "oc"}}, spec=spec)):
        wait_for_collection(cluster, "-l", "app=oc")
        cluster.kubectl("cp", "-n", "gpugather", "-c", "copy", "must-gather:/must-gather", tmp_path / "out")
    (tmp_path / "out" / "watched").unlink()
    bundle = Bundle(tmp_path / "out")
    assert bundle.probed_nodes == NODES and {"version", "gpu_operand_pods.yaml"} <= set(bundle.files)


def test_the_tarball_is_a_kubectl_plugin_and_the_image_a_probe(cluster: Cluster, dist: Path, tmp_path: Path) -> None:
    """Installs it as krew would, by the manifest."""
    platform = yaml.safe_load((dist / "gpugather.yaml").read_text())["spec"]["platforms"][0]
    archive = Path(platform["uri"].removeprefix("file://"))
    assert hashlib.sha256(archive.read_bytes()).hexdigest() == platform["sha256"]
    with tarfile.open(archive) as tarball:
        assert all(member.isfile() or member.isdir() for member in tarball)
        tarball.extractall(tmp_path / "unpacked")
    (tmp_path / "store").mkdir()
    for part in (tmp_path / "unpacked").glob(platform["files"][0]["from"]):
        shutil.move(part, tmp_path / "store")
    (tmp_path / "kubectl-gpugather").symlink_to(tmp_path / "store" / platform["bin"])

    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    cluster.run("kubectl", "gpugather", "collect", "-o", tmp_path / "b.tar.gz", "--probe-image", IMAGE, env=os.environ | path)
    assert Bundle(tmp_path / "b.tar.gz").probed_nodes == NODES


def test_the_deb_installs_in_an_empty_root_and_diagnoses_the_demo(dist: Path, tmp_path: Path) -> None:
    shutil.copytree(FIXTURES / "demo", tmp_path / "demo")
    subprocess.run(["dpkg", "--root", tmp_path, "--log", tmp_path / "log", "--install", *dist.glob("*.deb")], check=True)
    assert DEMO_CAUSE in subprocess.check_output(["chroot", tmp_path, "/usr/bin/gpugather", "analyze", "/demo"], text=True)


def test_the_tarball_has_the_licence_of_each_source(dist: Path, tmp_path: Path) -> None:
    shutil.unpack_archive(*dist.glob("*.tar.gz"), tmp_path)
    (licences,) = tmp_path.glob("*/share/licenses")
    sources = {line.partition("=")[0] for line in (licences / "SOURCES").read_text().splitlines()}
    assert {"glibc", "gcc-12", "curl", "openssl", "cli11"} <= sources
    assert all("copyright" in (licences / source).read_text().lower() for source in sources)
    assert (licences / "common-licenses/LGPL-2.1").exists()
