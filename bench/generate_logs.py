"""Seeded logs in the words and stamps of a GPU cluster's components."""

import io
import random
import re
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

START = 1_714_557_600
PLANTED_RULE = "runtime.handler-not-configured"
PLANTED_LINE = 'failed to get sandbox runtime: no runtime for "nvidia" is configured'

# By style, the lines and how often each occurs. The errors are those that healthy clusters log too.
LINES = {
    "operator": [
        (30, '{"level":"info","ts":<n>.<n>,"logger":"controllers.ClusterPolicy","msg":"Found Resource, updating...","<kind>":"nvidia-<word>","Namespace":"gpu-operator"}'),
        (20, '{"level":"info","ts":<n>.<n>,"logger":"controllers.ClusterPolicy","msg":"ClusterPolicy step completed","state:":"state-<word>","status":"ready"}'),
        (20, '{"level":"info","ts":<n>.<n>,"logger":"controllers.Upgrade","msg":"Node hosting a driver pod","node":"<node>","state":"upgrade-done","reconcileID":"<uuid>"}'),
        (1, '{"level":"error","ts":<n>.<n>,"msg":"Reconciler error","error":"Operation cannot be fulfilled on daemonsets.apps \\"nvidia-<word>\\": the object has been modified; please apply your changes to the latest version and try again"}'),
    ],
    "driver": [
        (20, "  CC [M]  /usr/src/nvidia-550.90.07/kernel/nvidia/nv-<word>-<word>.o"),
        (10, "Get:<d> http://mirror.example.com/ubuntu jammy-updates/main amd64 lib<word> amd64 <d>.<d>-<d> [<d> kB]"),
        (10, "Setting up linux-<word>-5.15.0-<d>-generic (5.15.0-<d>.<d>) ..."),
        (10, "+ '[' -f /sys/module/nvidia_<word>/refcnt ']'"),
        (3, "/usr/src/nvidia-550.90.07/kernel/nvidia/nv-<word>.c:<d>:5: warning: no previous prototype for 'nv_<word>_<word>' [-Wmissing-prototypes]"),
        (1, "Unloading NVIDIA driver kernel modules..."),
    ],
    "plugin": [
        (20, "I0501 10:<s>:<s>.<n>       1 server.go:<d>] Allocating devices [GPU-<uuid>] for 'nvidia.com/gpu'"),
        (20, "I0501 10:<s>:<s>.<n>       1 main.go:<d>] Sleeping for 60s before updating the <word> labels of <node>"),
        (3, "W0501 10:<s>:<s>.<n>       1 reflector.go:<d>] watch of *v1.<kind> ended with: too old resource version: <n> (<n>)"),
    ],
    "exporter": [
        (20, 'time="2024-05-01T10:<s>:<s>Z" level=info msg="Mapped pod to device" pod=<word>-<hex> namespace=team-<word> gpu=GPU-<uuid>'),
        (10, 'time="2024-05-01T10:<s>:<s>Z" level=debug msg="Collected <d> metrics in <d>ms" client=<ip>:<n>'),
        (1, 'time="2024-05-01T10:<s>:<s>Z" level=error msg="Failed to write response." error="write tcp <ip>:9400-><ip>:<n>: i/o timeout"'),
    ],
    "journal": [
        (20, 'kubelet[2103]: I0501 10:<s>:<s>.<n>    2103 kubelet.go:<d>] "SyncLoop (PLEG): event for pod" pod="team-<word>/<word>-<hex>" event={"ID":"<uuid>","Type":"ContainerStarted","Data":"<id>"}'),
        (20, 'containerd[1450]: time="2024-05-01T10:<s>:<s>.<n>Z" level=info msg="StartContainer for \\"<id>\\" returns successfully"'),
        (10, "systemd[1]: run-containerd-runc-k8s.io-<id>-runc.<hex>.mount: Deactivated successfully."),
        (2, 'kubelet[2103]: E0501 10:<s>:<s>.<n>    2103 remote_runtime.go:<d>] "ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = an error occurred when try to find container \\"<id>\\": not found"'),
    ],
    "kernel": [
        (20, "IPv6: ADDRCONF(NETDEV_CHANGE): cali<hex>: link becomes ready"),
        (10, "pci <pci>: BAR <d>: assigned [mem 0x<hex>000-0x<hex>fff 64bit pref]"),
        (10, "nvidia-nvswitch<d>: open (major=<d>)"),
        (10, 'audit: type=1400 audit(<n>.<d>:<d>): apparmor="STATUS" operation="profile_load" name="<word>" pid=<n>'),
        (1, "NVRM: GPU at PCI:<pci>: GPU-<uuid>"),
    ],
}  # fmt: skip
FLOODS = {
    "kernel": [(1, "NVRM: Xid (PCI:0000:3b:00): 13, pid=<n>, name=<word>, Graphics SM Warp Exception on (GPC <d>, TPC <d>, SM 0)")],
    "driver": [(1, "W: Failed to fetch http://<word>.example.com/ubuntu/dists/<word>/InRelease  Temporary failure resolving '<word>.example.com'")],
    "journal": [(1, 'kubelet[2103]: E0501 10:<s>:<s>.<n>    2103 pod_workers.go:<d>] "Error syncing pod" err="rpc error: code = Unknown desc = '
                    + PLANTED_LINE.replace('"', '\\"') + '" pod="team-<word>/<word>-<hex>"')],
}  # fmt: skip
CONTAINERS = {
    "operator": ("gpu-operator-7d9c6b5f4", "gpu-operator"),
    "driver": ("nvidia-driver-daemonset", "nvidia-driver-ctr"),
    "plugin": ("nvidia-device-plugin-daemonset", "nvidia-device-plugin"),
    "exporter": ("nvidia-dcgm-exporter", "nvidia-dcgm-exporter"),
}
WORDS = "cache driver mmap toolkit memory train infer batch modeset vision speech cluster render index uvm dma acpi".split()


def suffix(number: int) -> str:
    letters = "bcdfghjklmnpqrstvwxz"
    return "".join(letters[number // len(letters) ** place % len(letters)] for place in range(5))


@cache
def line_pool(style: str, flood: bool = False) -> list[str]:
    """Far more text than gzip's window holds, so that drawing from it compresses no better than a real log."""
    rng = random.Random(style)
    values = {
        "n": lambda: str(rng.randrange(100_000, 999_999)),
        "d": lambda: str(rng.randrange(1, 300)),
        "s": lambda: f"{rng.randrange(60):02}",
        "hex": lambda: rng.randbytes(4).hex(),
        "id": lambda: rng.randbytes(32).hex(),
        "uuid": lambda: "-".join(rng.randbytes(size).hex() for size in (4, 2, 2, 2, 6)),
        "ip": lambda: f"10.244.{rng.randrange(256)}.{rng.randrange(256)}",
        "pci": lambda: f"0000:{rng.randrange(256):02x}:00.0",
        "node": lambda: f"gpu-{rng.randrange(1000):04}",
        "word": lambda: rng.choice(WORDS),
        "kind": lambda: rng.choice(["DaemonSet", "ConfigMap", "Role", "ServiceAccount", "Node"]),
    }
    weights, templates = zip(*(FLOODS if flood else LINES)[style])
    return [re.sub(r"<(\w+)>", lambda name: values[name[1]](), line) for line in rng.choices(templates, weights, k=20_000)]


def log_text(style: str, size: int, node: str, prefix: str = "", flood: bool = False) -> str:
    rng = random.Random(f"{style} {node}")
    parts, length, second = [], 0, START
    while length < size:
        second += 1
        stamp = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
        lines = rng.choices(line_pool(style, flood), k=10)
        if style == "kernel":
            text = "".join([f"[{second - START:5}.{rng.getrandbits(19):06}] {line}\n" for line in lines])
        elif style == "journal":
            text = "".join([f"{stamp}+0000 {node} {line}\n" for line in lines])
        else:
            text = "".join([f"{prefix}{stamp}.{rng.getrandbits(29):09}Z {line}\n" for line in lines])
        parts.append(text)
        length += len(text)
    return "".join(parts)


class Bundle:
    def __init__(self, tar: tarfile.TarFile) -> None:
        self.tar = tar

    def add(self, path: str, text: str) -> None:
        content = text.encode()
        entry = tarfile.TarInfo(f"bundle/{path}")
        entry.size = len(content)
        self.tar.addfile(entry, io.BytesIO(content))

    def add_pod_log(self, pod: str, container: str, text: str) -> None:
        self.add(f"namespaces/gpu-operator/pods/{pod}/{container}/{container}/logs/current.log", text)

    def add_log(self, style: str, number: int, size: int, flood: bool = False) -> None:
        """In our layout, in must-gather.sh's, or as a loose attachment."""
        node = f"gpu-{number:04}"
        if style not in CONTAINERS:
            name = "dmesg.log" if style == "kernel" else "journal/kubelet.log"
            self.add(f"nodes/{node}/{name}" if number % 3 else f"{style}-{number}.txt", log_text(style, size, node, "", flood))
            return
        owner, container = CONTAINERS[style]
        pod = f"{owner}-{suffix(number)}"
        if number % 3:
            self.add_pod_log(pod, container, log_text(style, size, node, "", flood))
        else:
            self.add(f"gpu_operand_pod_{pod}.log", log_text(style, size, node, f"[pod/{pod}/{container}] ", flood))


@contextmanager
def new_bundle(path: Path) -> Iterator[Bundle]:
    with tarfile.open(path, "w:gz", compresslevel=6) as tar:
        bundle = Bundle(tar)
        yield bundle
        bundle.add("nodes/gpu-0000/journal/containerd.log", f"2024-05-02T10:00:00+0000 gpu-0000 containerd[1450]: {PLANTED_LINE}\n")


def write_logs(path: Path, size: int) -> None:
    """Logs of 0.1 to 12 MB, in rounds of 100 MB."""
    shares = [0.1, 0.2, 0.4, 1, 3, 11.967]
    with new_bundle(path) as bundle:
        for number in range(round(size / sum(shares) / 1e6)):
            for turn, style in enumerate(LINES):
                bundle.add_log(style, number, int(shares[(number + turn) % len(shares)] * 1e6))


def write_repeated(path: Path, size: int, samples: list[Path]) -> None:
    """The *.log files of these archives and folders, each repeated the same number of times."""
    logs: dict[str, bytes] = {}
    for sample in samples:
        if sample.is_dir():
            logs |= {log.name: log.read_bytes() for log in sorted(sample.rglob("*.log"))}
            continue
        with tarfile.open(sample) as tar:
            logs |= {Path(log.name).name: tar.extractfile(log).read() for log in tar if log.name.endswith(".log")}
    times = size // sum(map(len, logs.values()))
    with new_bundle(path) as bundle:
        for name, content in logs.items():
            bundle.add(name, content.decode(errors="replace") * times)


def write_flood(path: Path, size: int) -> None:
    with new_bundle(path) as bundle:
        for style in FLOODS:
            bundle.add_log(style, 1, size // len(FLOODS), flood=True)
