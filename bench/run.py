"""Measures gpugather beside its baselines. Exits with 1 if a target is missed. See docs/performance.md."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path

from measure import Result


def all_rows() -> dict[str, Callable[[], list[Result]]]:
    """Each rows_*.py names its rows in ROWS."""
    modules = [importlib.import_module(path.stem) for path in sorted(Path(__file__).parent.glob("rows_*.py"))]
    return {name: row for module in modules for name, row in module.ROWS.items()}


def table_line(result: Result) -> str:
    ours, baseline = result.cost, result.baseline
    memory_target = f", under {result.max_megabytes:.0f} MB" if result.max_megabytes else ""
    cells = [
        result.work,
        f"{ours.seconds:.3f} s ({ours.cpu_seconds:.3f})",
        f"{ours.megabytes:.0f} MB",
        result.baseline_name,
        f"{baseline.seconds:.3f} s ({baseline.cpu_seconds:.3f})",
        f"{result.ratio:#.3g}",
        f"at most {result.max_ratio:.3g}{memory_target}",
        "met" if result.is_met else "MISSED",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> int:
    rows = all_rows()
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"some of: {', '.join(rows)} (default: all)")
    chosen = parser.parse_args().rows or list(rows)
    if unknown := [name for name in chosen if name not in rows]:
        parser.error(f"no row {', '.join(unknown)}; choose from {', '.join(rows)}")
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| Work | Time (CPU) | Peak memory | Baseline | Its time (CPU) | Ratio | Target | |\n" + "|---" * 8 + "|")
    all_met = True
    for name in chosen:
        for result in rows[name]():
            print(table_line(result), flush=True)
            all_met = all_met and result.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
