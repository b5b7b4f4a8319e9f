"""The rows for analyze and redact."""

import json
import os
import subprocess
import sys
from pathlib import Path

from generate_fleet import write_events, write_fleet
from generate_logs import PLANTED_LINE, PLANTED_RULE, write_flood, write_logs, write_repeated
from measure import BINARY, RELEASE, WORK, Command, Result, compare, generated, in_own_process, released_binary

MEGABYTE = 10**6
TAR = "`tar -xzOf`"


def analyze(bundle: Path, binary: Path = BINARY) -> Command:
    return [binary, "analyze", bundle, "--format", "json"]


def untar(bundle: Path) -> Command:
    return ["tar", "-xzOf", bundle]


def reported_rules(bundle: Path) -> list[str]:
    with subprocess.Popen(analyze(bundle), stdout=subprocess.PIPE) as process:
        return [finding["rule"] for finding in json.load(process.stdout)["findings"]]


def with_planted_fault(bundle: Path) -> Path:
    """A fast run counts only if it finds the fault that the bundle ends with."""
    rules = in_own_process(reported_rules, bundle)
    if PLANTED_RULE not in rules:
        sys.exit(f"bench: analyze of {bundle} did not report {PLANTED_RULE}, only {rules}")
    return bundle


def log_bundle(megabytes: int) -> Path:
    return generated(f"logs-{megabytes}.tar.gz", write_logs, megabytes * MEGABYTE)


def logs() -> list[Result]:
    large, small = with_planted_fault(log_bundle(1000)), log_bundle(100)
    ours, tar, tenth = compare(analyze(large), untar(large), analyze(small))
    work = "`analyze`, 1 GB of logs"
    return [Result(work, TAR, ours, tar, 0.6, 200), Result(work, "100 MB of logs", ours, tenth, 11)]


def real_logs() -> list[Result]:
    samples = [Path(path) for path in os.environ.get("GPUGATHER_BENCH_LOGS", "").split(":") if path]
    if not samples:
        print("bench: real-logs is left out, since GPUGATHER_BENCH_LOGS names no logs", file=sys.stderr)
        return []
    name = "-".join(sample.name.split(".")[0] for sample in samples)
    bundle = generated(f"repeated-{name}.tar.gz", write_repeated, 400 * MEGABYTE, samples)
    ours, tar = compare(analyze(with_planted_fault(bundle)), untar(bundle), rounds=5)
    return [Result("`analyze`, 400 MB of real logs", TAR, ours, tar, 0.6, 200)]


def search() -> list[Result]:
    bundle, pattern = log_bundle(1000), "no runtime for"
    command = [BINARY, "logs", bundle, "--grep", pattern]
    if PLANTED_LINE not in subprocess.run(command, capture_output=True, text=True, check=True).stdout:
        sys.exit(f"bench: logs did not find the planted line in {bundle}")
    # grep stops at the first match if it writes to /dev/null.
    ours, grep = compare(command, ["sh", "-c", 'tar -xzOf "$0" | grep -a "$1" | cat', bundle, pattern])
    everything, tenth = compare([BINARY, "logs", bundle], [BINARY, "logs", log_bundle(100)], rounds=1)
    return [
        Result("`logs --grep`, 1 GB of logs", f"{TAR} piped to `grep`", ours, grep, 2, 200),
        Result("`logs`, all of 1 GB in time order", "100 MB of logs", everything, tenth, 12, 200),
    ]


def flood() -> list[Result]:
    large, small = (generated(f"flood-{size}.tar.gz", write_flood, size * MEGABYTE) for size in (200, 20))
    ours, tenth = compare(analyze(with_planted_fault(large)), analyze(small))
    return [Result("`analyze`, 200 MB in which every line matches", "20 MB of the same", ours, tenth, 11, 200)]


def fleet() -> list[Result]:
    bundles = [with_planted_fault(generated(f"fleet-{nodes}.tar.gz", write_fleet, nodes)) for nodes in (300, 1000, 5000)]
    small, small_tar, large, large_tar, largest = compare(
        analyze(bundles[0]), untar(bundles[0]), analyze(bundles[1]), untar(bundles[1]), analyze(bundles[2])
    )
    return [
        Result("`analyze`, 300 nodes", TAR, small, small_tar, 3),
        Result("`analyze`, 1,000 nodes", TAR, large, large_tar, 3),
        Result("`analyze`, 5,000 nodes", "1,000 nodes", largest, large, 6, 700),
    ]


def events() -> list[Result]:
    results = []
    # The larger lists are just within the limit for one document.
    for syntax, most in {"yaml": 500_000, "json": 300_000}.items():
        counts = (10_000, 100_000, most)
        bundles = [generated(f"events-{count}-{syntax}.tar.gz", write_events, count, syntax) for count in counts]
        tenth, ours, largest = compare(*(analyze(with_planted_fault(bundle)) for bundle in bundles))
        times = most / 100_000
        results += [
            Result(f"`analyze`, 100,000 events in {syntax.upper()}", "10,000 events", ours, tenth, 12, 250),
            Result(f"`analyze`, {most:,} events in {syntax.upper()}", "100,000 events", largest, ours, 1.2 * times, 250 * times),
        ]
    return results


def small() -> list[Result]:
    given = os.environ.get("GPUGATHER_BENCH_SAMPLE")
    bundle = Path(given) if given else generated("small.tar.gz", write_fleet, 2, 36_000)
    ours, released = compare(analyze(bundle), analyze(bundle, released_binary()), rounds=31)
    return [Result(f"`analyze`, {bundle.name} ({bundle.stat().st_size // 1000} kB)", RELEASE, ours, released, 1.5)]


def redact() -> list[Result]:
    bundle, copy, output = log_bundle(1000), WORK / "copy.tar.gz", WORK / "redacted.tar.gz"
    output.unlink(missing_ok=True)
    recompress = ["sh", "-c", 'gzip -dc "$0" | gzip -6 >"$1"', bundle, copy]
    gzip, ours = compare(recompress, [BINARY, "redact", bundle, "-o", output], rounds=1)
    output.unlink()
    copy.unlink()
    return [Result("`redact`, 1 GB of logs", "`gzip -dc` piped to `gzip -6`", ours, gzip, 1)]


ROWS = {
    "logs": logs,
    "real-logs": real_logs,
    "search": search,
    "flood": flood,
    "fleet": fleet,
    "events": events,
    "small": small,
    "redact": redact,
}
