"""Times commands, and states a result beside its baseline and target."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("GPUGATHER", ROOT / "build" / "gpugather")).resolve()
WORK = Path(os.environ.get("GPUGATHER_BENCH_DIR", ROOT / "build" / "bench"))
RELEASE, RELEASE_COMMIT = "release 0.1.0", "036b535"

Command = Sequence[str | Path]
T = TypeVar("T")


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # peak resident memory; never below this script's own, which a child starts with


@dataclass
class Result:
    work: str
    baseline_name: str
    cost: Cost
    baseline: Cost
    max_ratio: float
    max_megabytes: float | None = None

    @property
    def ratio(self) -> float:
        return self.cost.seconds / self.baseline.seconds

    @property
    def is_met(self) -> bool:
        return self.ratio <= self.max_ratio and (self.max_megabytes is None or self.cost.megabytes < self.max_megabytes)


def cost_of(command: Command) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        sys.exit(f"bench: {' '.join(map(str, command))} exited with {process.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def compare(*commands: Command, rounds: int = 3) -> list[Cost]:
    """The median times and the highest peak of each command. They take turns, so that other load hits all alike."""
    runs = [[cost_of(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.cpu_seconds for cost in costs),
            max(cost.megabytes for cost in costs),
        )
        for costs in zip(*runs)
    ]


def in_own_process(work: Callable[..., T], *arguments: object) -> T:
    """Keeps this process small, since a measured command's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def generated(name: str, write: Callable[..., None], *arguments: object) -> Path:
    """Calls write(path, *arguments) unless an earlier run has."""
    path = WORK / name
    newest_source = max(source.stat().st_mtime for source in (ROOT / "bench").glob("generate_*.py"))
    if not path.exists() or path.stat().st_mtime < newest_source:
        print(f"generating {path}", file=sys.stderr)
        WORK.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        in_own_process(write, unfinished, *arguments)
        unfinished.rename(path)
    return path


def released_binary() -> Path:
    """The baseline release, built once from this repository's history."""
    source = WORK / RELEASE_COMMIT
    binary = source / "build" / "gpugather"
    if not binary.exists():
        source.mkdir(parents=True, exist_ok=True)
        tree = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE_COMMIT])
        subprocess.run(["tar", "-xC", source], input=tree, check=True)
        subprocess.run([source / "dev", "build"], check=True)
    return binary
