"""The self-contained executable, on hosts that are not Debian 12."""

import io
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support import name_server
from support.archives import compress, tar_of
from support.binary import FIXTURES, Gpugather, write_files
from support.bundle import Bundle
from support.cluster import Cluster
from support.roots import DEMO_CAUSE, STATIC_BINARY, Root

SERVER_NAME = "kubernetes.default.svc"
NODES = {"gpu-node-1", "gpu-node-2"}
CALLS_AFTER_LINUX_4_18 = "clone3,close_range,epoll_pwait2,faccessat2,futex_waitv,openat2,pidfd_open,pidfd_send_signal"
# An openssl.cnf that makes every OpenSSL which reads it load a module.
FIPS_CONFIG = "openssl_conf = init\n[init]\nproviders = providers\n[providers]\nfips = fips\n[fips]\nactivate = 1\n"


@pytest.fixture
def root(tmp_path: Path) -> Root:
    return Root(tmp_path)


def output(command: list[str | Path]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def log_in_by_name(cluster: Cluster, root: Root) -> str:
    """Writes a kubeconfig that names no authority, and returns the address that the server's name stands for."""
    config = json.loads(cluster.kubectl("config", "view", "--raw", "-o", "json"))
    address = urlsplit(config["clusters"][0]["cluster"]["server"]).hostname
    config["clusters"][0]["cluster"] = {"server": f"https://{SERVER_NAME}"}
    write_files(root.path, {"kubeconfig": json.dumps(config)})
    return address


def collect(cluster: Cluster, root: Root, *flags: str, code: int = 0, strace: tuple[str, ...] = ()) -> str:
    command = root.command("collect", "--kubeconfig", "/kubeconfig", "-o", "/bundle.tar.gz", *flags, strace=strace)
    unset = {name: value for name, value in os.environ.items() if not name.startswith("SSL_CERT_")}
    return cluster.run(*command, code=code, env=unset | {"LANG": "en_US.UTF-8"}).stderr


@pytest.fixture
def resolv_conf(cluster: Cluster, root: Root) -> Iterator[str]:
    """Names a DNS server on the loopback of the cluster's own network."""
    command = cluster.command(sys.executable, name_server.__file__, "127.0.0.53", SERVER_NAME, log_in_by_name(cluster, root))
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline()
            yield "nameserver 127.0.0.53\n"
        finally:
            server.kill()


def test_it_analyses_the_demo_in_an_empty_root(root: Root, gpugather: Gpugather) -> None:
    report = output(root.command("analyze", "demo"))
    assert DEMO_CAUSE in report and report == gpugather.run("analyze", "demo", cwd=root.path).stdout
    assert root.modules_sought() == []


@pytest.mark.parametrize(
    "trusted", ["etc/ssl/certs/ca-certificates.crt", "etc/pki/tls/certs/ca-bundle.crt", "etc/ssl/ca-bundle.pem"],
    ids=["Debian", "RHEL", "SUSE"],
)  # fmt: skip
def test_it_collects_from_a_root_without_a_c_library(cluster: Cluster, root: Root, trusted: str) -> None:
    write_files(root.path, {"etc/hosts": f"{log_in_by_name(cluster, root)} {SERVER_NAME}\n"})
    assert "cannot connect securely" in collect(cluster, root, "--read-only", code=2)
    write_files(root.path, {trusted: (cluster.folder / "ca.crt").read_text()})
    collect(cluster, root, "--read-only")
    assert Bundle(root.path / "bundle.tar.gz").report["verdict"] == "healthy"
    assert root.modules_sought() == []


def test_it_collects_from_a_root_like_rhel_8(cluster: Cluster, root: Root, resolv_conf: str) -> None:
    """With that release's glibc and its modules, and only the system calls of its kernel."""
    shutil.copytree(os.environ["GPUGATHER_OLD_GLIBC"], root.path / "lib64", symlinks=True)
    assert (root.path / "lib64/libc-2.28.so").exists() and (root.path / "lib64/libnss_dns.so.2").exists()
    write_files(root.path, {
        "etc/nsswitch.conf": "passwd: sss files systemd\nhosts: files myhostname dns\n",
        "etc/hosts": "127.0.0.1 localhost\n",
        "etc/resolv.conf": resolv_conf,
        "etc/pki/tls/certs/ca-bundle.crt": (cluster.folder / "ca.crt").read_text(),
        "usr/lib/ssl/openssl.cnf": FIPS_CONFIG,
    })  # fmt: skip
    collect(cluster, root, "--yes", strace=(f"--inject={CALLS_AFTER_LINUX_4_18}:error=ENOSYS",))
    bundle = Bundle(root.path / "bundle.tar.gz")
    assert bundle.probed_nodes == NODES and bundle.report["verdict"] == "healthy"
    assert root.modules_sought() == [] and "(INJECTED)" in root.calls()


def archives_with_foreign_names() -> dict[str, bytes]:
    names = ["größe/日本語😀.log", "decomposed-e\u0301.log", "windows\\" + "😀" * 60 + ".log"]
    from_windows = io.BytesIO()
    with zipfile.ZipFile(from_windows, "w") as archive:
        for name in names:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, "text")
    tar = tar_of(dict.fromkeys([*names, "not-utf-8-\udcff.log"], "text"))
    return {"zip": from_windows.getvalue()} | {program: compress(program, tar) for program in ("gzip", "xz", "zstd", "bzip2")}


def test_names_in_archives_need_no_locale(root: Root, gpugather: Gpugather) -> None:
    for name, content in archives_with_foreign_names().items():
        write_files(root.path, {name: content})
        query = ["query", name, "SELECT file FROM sources", "--format", "json"]
        files = json.loads(output(root.command(*query)))
        assert {"file": "größe/日本語😀.log"} in files and files == json.loads(gpugather.run(*query, cwd=root.path).stdout)
        assert root.modules_sought() == []


def test_it_runs_on_the_first_cpu_of_its_architecture(tmp_path: Path) -> None:
    with tarfile.open(tmp_path / "demo.tar.gz", "w:gz") as packed:
        packed.add(FIXTURES / "demo", "demo")
    cpu = {"x86_64": "Opteron_G1", "aarch64": "cortex-a53"}[platform.machine()]
    assert DEMO_CAUSE in output([f"qemu-{platform.machine()}", "-cpu", cpu, STATIC_BINARY, "analyze", tmp_path / "demo.tar.gz"])
