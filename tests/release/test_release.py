"""What takes a whole build of its own: the other architecture's part of dist/, and an install from a clone."""

import hashlib
import json
import platform
import re
import subprocess
import tarfile
from pathlib import Path

import pytest
import yaml

from support.binary import FIXTURES, ROOT, Gpugather
from support.roots import DEMO_CAUSE

DIST = ROOT / "dist"
OTHER, QEMU = ("arm64", "qemu-aarch64") if platform.machine() == "x86_64" else ("amd64", "qemu-x86_64")
VERSION = re.search(r"gpugather VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
EXECUTABLE = DIST / f"gpugather-{VERSION}-linux-{OTHER}"


def output(*command: str | Path, **options: Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_passes_the_rules_tests(gpugather: Gpugather) -> None:
    assert output(QEMU, EXECUTABLE, "rules", "test") == gpugather.run("rules", "test").stdout


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_it_gives_the_demos_report(gpugather: Gpugather, tmp_path: Path, form: str) -> None:
    with tarfile.open(tmp_path / "demo.tar.gz", "w:gz") as packed:
        packed.add(FIXTURES / "demo", "demo")
    arguments = ["analyze", tmp_path / "demo.tar.gz", "--format", form]
    report = output(QEMU, EXECUTABLE, *arguments)
    assert DEMO_CAUSE in report and report == gpugather.run(*arguments).stdout


def test_arm64_runs_with_64k_pages_and_on_armv8_0() -> None:
    executable = DIST / f"gpugather-{VERSION}-linux-arm64"
    assert set(re.findall(r"(?m)^ *LOAD .* (\w+)$", output("readelf", "--wide", "--segments", executable))) == {"0x10000"}
    assert DEMO_CAUSE in output("qemu-aarch64", "-p", "65536", "-cpu", "cortex-a53", executable, "analyze", FIXTURES / "demo")


def test_krew_has_a_tarball_for_each_architecture() -> None:
    platforms = yaml.safe_load((DIST / "gpugather.yaml").read_text())["spec"]["platforms"]
    by_architecture = {one["selector"]["matchLabels"]["arch"]: one for one in platforms}
    assert set(by_architecture) == {"amd64", "arm64"}
    for architecture, one in by_architecture.items():
        archive = DIST / one["uri"].rpartition("/")[2]
        assert hashlib.sha256(archive.read_bytes()).hexdigest() == one["sha256"]
        with tarfile.open(archive) as tarball:
            packed = tarball.extractfile(f"gpugather-{VERSION}/{one['bin']}").read()
        assert packed == (DIST / f"gpugather-{VERSION}-linux-{architecture}").read_bytes()


def test_the_image_has_the_other_architectures_programs(tmp_path: Path) -> None:
    image = f"oci-archive:{DIST}/gpugather-{VERSION}-image.tar"
    index = json.loads(output("skopeo", "inspect", "--raw", image))
    assert {one["platform"]["architecture"] for one in index["manifests"]} == {"amd64", "arm64"}
    output("skopeo", "--insecure-policy", "--override-arch", OTHER, "copy", image, f"dir:{tmp_path}/image")
    (layer,) = json.loads((tmp_path / "image/manifest.json").read_text())["layers"]
    root = tmp_path / "root"
    with tarfile.open(tmp_path / "image" / layer["digest"].removeprefix("sha256:")) as files:
        files.extractall(root)
    assert (root / "usr/bin/gather").read_bytes() == EXECUTABLE.read_bytes()
    for program in "bash", "tar", "ps", "pkill", "setsid":
        assert program in output(QEMU, "-L", root, root / "usr/bin" / program, "--version")
    assert output(QEMU, root / "usr/bin/awk", "BEGIN { print 6 * 7 }") == "42\n"


def test_installed_from_a_clone_it_diagnoses_the_demo(tmp_path: Path) -> None:
    output("git", "clone", ROOT.as_uri(), tmp_path / "clone")
    output("./dev", "build", cwd=tmp_path / "clone")
    output("cmake", "--install", tmp_path / "clone/build", "--prefix", tmp_path / "prefix")
    output("rm", "-rf", tmp_path / "clone")
    assert DEMO_CAUSE in output(tmp_path / "prefix/bin/gpugather", "analyze", FIXTURES / "demo", cwd=tmp_path)
