"""Bare file systems to run the self-contained executable in."""

import re
import shutil
from pathlib import Path

from support.binary import BINARY, FIXTURES

STATIC_BINARY = BINARY.with_name("gpugather-static")
DEMO_CAUSE = "driver.kernel-headers-unavailable"
MODULE_PATH = re.compile(r'"([^"]*(?:\.so\b|gconv|/locale/|openssl\.cnf|ossl-modules|/engines|nscd)[^"]*)"')


class Root:
    """Starts with the executable and the demo, and nothing else: no /etc, /dev, /proc or /tmp."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "root"
        self.trace = folder / "trace"
        shutil.copytree(FIXTURES / "demo", self.path / "demo")
        shutil.copy(STATIC_BINARY, self.path / "gpugather")

    def command(self, *arguments: str, strace: tuple[str, ...] = ()) -> list[str | Path]:
        traced = ["strace", "--follow-forks", "--output", self.trace, *strace]
        return [*traced, "chroot", self.path, "/gpugather", *arguments]

    def calls(self) -> str:
        """Of the last command, from the start of the executable."""
        return self.trace.read_text().split('execve("/gpugather"')[1]

    def modules_sought(self) -> list[str]:
        return MODULE_PATH.findall(self.calls())
