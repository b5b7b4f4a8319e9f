"""Rules as support engineers write them."""

import re
from pathlib import Path

import pytest

from support.binary import ROOT, Gpugather, write_files

TUTORIAL_RULE = (ROOT / "docs" / "writing-rules.md").read_text().split("```yaml\n")[1].split("```")[0]
LOG = "Could not connect to mirror.example.com:80\n"


def rules_folder(tmp_path: Path, rule: str = TUTORIAL_RULE) -> Path:
    write_files(tmp_path, {"driver.log": LOG})
    return write_files(tmp_path / "my-rules", {"mirror.yaml": rule})


def test_the_tutorials_rule_passes_its_tests_and_fires(gpugather: Gpugather, tmp_path: Path) -> None:
    folder = rules_folder(tmp_path)
    assert gpugather.run("rules", "test", folder).stdout == "2 passed, 0 failed\n"
    findings = gpugather.analyze("driver.log", "--rules", folder)["findings"]
    found = next(finding for finding in findings if finding["rule"] == "site.mirror-down")
    assert found["instances"][0]["detail"] == "The driver container cannot reach mirror.example.com."
    assert "site.mirror-down" in gpugather.run("rules", "list", "--rules", folder).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rule_saved_on_windows(gpugather: Gpugather, tmp_path: Path, encoding: str) -> None:
    folder = write_files(tmp_path / "my-rules", {"mirror.YAML": TUTORIAL_RULE.replace("\n", "\r\n").encode(encoding)})
    assert gpugather.run("rules", "test", folder).stdout == "2 passed, 0 failed\n"


def test_a_rule_replaces_the_built_in_one_of_its_id(gpugather: Gpugather, tmp_path: Path) -> None:
    folder = rules_folder(tmp_path, TUTORIAL_RULE.replace("site.mirror-down", "gpu.power-brake"))
    assert "package mirror" in gpugather.run("rules", "show", "gpu.power-brake", "--rules", folder).stdout
    assert "package mirror" not in gpugather.run("rules", "show", "gpu.power-brake").stdout


@pytest.mark.parametrize("old, new, message", [
    ("severity: critical", "severty: critical", "unknown key 'severty'"),
    ("stage: driver", "stage: drivers", "'drivers' is not one of"),
    ("in: [driver]", "in: [drivr]", "unknown component drivr"),
    ("unless_later: 'Done,", "unless_later: '(Done,", "bad pattern"),
    ("reach {{mirror}}", "reach {{miror}}", "unknown placeholder {{miror}}"),
    ("why:", "explains: [no.such-rule]\nwhy:", "no rule has the id no.such-rule"),
    ("why:", "explains: [site.mirror-down]\nwhy:", "circular"),
    ("why:", "  - {query: SELECT nope FROM pods, confidence: likely}\nwhy:", "bad SQL: no such column: nope"),
    ("why:", "  - {query: DELETE FROM pods, confidence: likely}\nwhy:", "only SELECT"),
    ("why:", "  - {query: SELECT name FROM pods, confidence: likely}\nwhy:", "must select source and line"),
    ("why:", "  - {log: broken, needs: [luck], confidence: likely}\nwhy:", "no evidence is named luck"),
    ("title: The", "title: @The", "cannot start any token"),
])
def test_a_bad_rule_stops_the_run_at_its_line(
        gpugather: Gpugather, tmp_path: Path, old: str, new: str, message: str) -> None:
    folder = rules_folder(tmp_path, TUTORIAL_RULE.replace(old, new, 1))
    line = TUTORIAL_RULE[:TUTORIAL_RULE.index(old)].count("\n") + 1
    error = gpugather.run("analyze", "driver.log", "--rules", folder, code=2).stderr
    assert re.search(rf"mirror\.yaml:{line}:\d+: ", error), error
    assert message in error


def test_a_duplicate_id_names_both_files(gpugather: Gpugather, tmp_path: Path) -> None:
    folder = write_files(rules_folder(tmp_path), {"twin.yaml": TUTORIAL_RULE})
    assert re.search(r"twin\.yaml:1:1: .*mirror\.yaml", gpugather.run("rules", "test", folder, code=2).stderr)


@pytest.mark.parametrize("old, new, message", [
    ("fires: false", "fires: true", "has no near-miss test"),
    ("fires: true", "fires: false", "has no test that fires"),
    ("    unless_later: 'Done, now waiting for signal'\n", "", "'a retry succeeds': it fires"),
])
def test_failing_and_missing_tests_are_reported(
        gpugather: Gpugather, tmp_path: Path, old: str, new: str, message: str) -> None:
    folder = rules_folder(tmp_path, TUTORIAL_RULE.replace(old, new))
    assert message in gpugather.run("rules", "test", folder, code=1).stdout


def test_the_rule_reference_is_current(gpugather: Gpugather) -> None:
    assert gpugather.run("rules", "list", "--full").stdout == (ROOT / "docs" / "rules.md").read_text(), "run ./dev docs"


def test_a_built_in_rule_ends_with_its_tests_since_analyze_reads_no_further() -> None:
    endings = {path.name: path.read_text().partition("\ntests:\n")[2] for path in (ROOT / "rules").rglob("*.yaml")}
    assert any(endings.values())
    assert [name for name, ending in endings.items() if re.search(r"(?m)^[^\s#]", ending)] == []
