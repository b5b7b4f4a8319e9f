"""The rows for collect. They start real clusters, so they need what `./dev test-cluster` needs."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import BINARY, RELEASE, ROOT, Command, Cost, Result, compare, released_binary

sys.path.append(str(ROOT / "tests"))
from support.cluster import Cluster, running_cluster  # noqa: E402
from support.gpu_cluster import install_gpu_stack  # noqa: E402

LOGS_PER_NODE = 16


def collect(cluster: Cluster, folder: Path, *flags: str, binary: Path = BINARY) -> Command:
    folder.mkdir(exist_ok=True)
    return cluster.command("sh", "-c", 'exec "$@" 2>"$0/stderr"', folder, binary, "collect", "-o", folder, *flags)


def require_whole(folder: Path, logs: int) -> None:
    """A fast run counts only if it missed nothing."""
    for bundle in folder.glob("*.tar.gz"):
        manifest = json.loads(subprocess.check_output(["tar", "-xzOf", bundle, "--wildcards", "*/manifest.json"]))
        gaps = [gap for gap in manifest["gaps"] if gap["reason"] != "not served"]
        paths = [file["path"] for file in manifest["files"]]
        taken = sum(path.endswith("/current.log") for path in paths)
        if gaps or taken != logs or "report.json" not in paths:
            sys.exit(f"bench: collect took {taken} of {logs} logs, with gaps {gaps[:3]}")


def small_cluster() -> list[Result]:
    script = Path(os.environ.get("GPUGATHER_BENCH_MUST_GATHER", ROOT / "bench" / "serial-gather.sh"))
    binaries = {"ours": BINARY, "released": released_binary()}
    with running_cluster(4) as cluster, tempfile.TemporaryDirectory() as folder:
        install_gpu_stack(cluster)

        def both(*flags: str) -> list[Command]:
            return [collect(cluster, Path(folder, name), *flags, binary=binary) for name, binary in binaries.items()]

        (serial,) = compare(cluster.command("env", f"HOME={folder}", f"ARTIFACT_DIR={folder}/serial", "bash", script))
        read_only, released_read_only = compare(*both("--read-only"), rounds=21)
        full, released_full = compare(*both(), rounds=9)
        require_whole(Path(folder, "ours"), logs=29)
    work, full_work = "`collect --read-only`, 4 nodes and 25 pods", "`collect` with host state, the same"
    return [
        Result(work, RELEASE, read_only, released_read_only, 1),
        Result(work, f"`{script.name}`", read_only, serial, 1 / 48),
        Result(full_work, RELEASE, full, released_full, 1),
        Result(full_work, f"`{script.name}`", full, serial, 1 / 10),
    ]


def fleet_costs(nodes: int, log_bytes: int, *other_binaries: Path) -> list[Cost]:
    with running_cluster(0) as cluster, tempfile.TemporaryDirectory() as folder:
        script = ROOT / "bench" / "serve_fleet.py"
        serve = cluster.command(sys.executable, "-B", script, cluster.folder, str(nodes), str(log_bytes))
        with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as kubelets:
            if not kubelets.stdout.readline():
                sys.exit("bench: the fleet could not be loaded")
            others = [collect(cluster, Path(folder, "other"), "--read-only", binary=binary) for binary in other_binaries]
            costs = compare(collect(cluster, Path(folder, "ours"), "--read-only"), *others)
        require_whole(Path(folder, "ours"), nodes * LOGS_PER_NODE)
    return costs


def fleet() -> list[Result]:
    work = "`collect --read-only`, 1,000 nodes and 8,000 pods"
    ours, released = fleet_costs(1000, 8000, released_binary())
    return [Result(work, RELEASE, ours, released, 0.7, 300), Result(work, "100 nodes", ours, *fleet_costs(100, 8000), 12)]


def long_logs() -> list[Result]:
    work = "`collect --read-only`, 32 logs of 100 MB"
    return [Result(work, "32 logs of 10 MB", *fleet_costs(2, 10**8), *fleet_costs(2, 10**7), 11, 300)]


ROWS = {"collect": small_cluster, "collect-fleet": fleet, "collect-logs": long_logs}
