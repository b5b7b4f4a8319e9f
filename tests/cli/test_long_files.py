"""Files that are long enough to be read in parts, or by several threads."""

import json
import os
from collections.abc import Callable
from typing import Any

import pytest
import yaml

from support.binary import Gpugather, write_files

COUNT = 3000
FAILING = (0, 1501, COUNT - 1)
FAULT = 'Failed to create pod sandbox: failed to get sandbox runtime: no runtime for "nvidia" is configured'


def pod(number: int) -> dict[str, Any]:
    status = {"phase": "Pending", "message": FAULT} if number in FAILING else {"phase": "Running"}
    container = {"name": "train", "image": "train:1", "args": ["a\n- b\n},\n{\n"], "resources": {"limits": {"nvidia.com/gpu": "1"}}}
    metadata = {"name": f"train-{number}", "namespace": "team"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container], "nodeName": f"n{number}"}, "status": status}


PODS = {"apiVersion": "v1", "items": [pod(number) for number in range(COUNT)], "kind": "List"}
FORMS: dict[str, Callable[[], str]] = {
    "yaml": lambda: yaml.dump(PODS, Dumper=yaml.CSafeDumper, width=1000),
    "json": lambda: json.dumps(PODS, indent=4) + "\n",
    "one-line-json": lambda: json.dumps(PODS) + "\n",
    "documents": lambda: yaml.dump_all(PODS["items"], Dumper=yaml.CSafeDumper, width=1000),
}


def rows(gpugather: Gpugather, text: str, sql: str) -> list[list[Any]]:
    paste = write_files(gpugather.folder, {"paste.txt": text}) / "paste.txt"
    return [list(row.values()) for row in json.loads(gpugather.run("query", paste, sql, "--format", "json").stdout)]


def listed(form: str) -> str:
    return "$ uname -r\n5.15.0\n$ kubectl get pods -n team -o yaml\n" + FORMS[form]()


@pytest.mark.parametrize("form", FORMS)
def test_every_item_is_read_once_in_order_and_at_its_line(gpugather: Gpugather, form: str) -> None:
    text = listed(form) + "$ getenforce\nEnforcing\n"
    lines = text.splitlines()
    found = rows(gpugather, text, "SELECT name, line FROM objects ORDER BY id")
    assert [name for name, _ in found] == [f"train-{number}" for number in range(COUNT)]
    assert all(name in lines[line - 1] for name, line in found[:: 1 if form != "one-line-json" else 500])
    assert rows(gpugather, text, "SELECT state, namespace FROM coverage WHERE what = 'Pod'") == [["complete", "team"]]
    assert rows(gpugather, text, "SELECT count(*) FROM host_facts WHERE name IN ('kernel', 'selinux')") == [[2]]


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_items_are_quoted_from_any_part_whatever_the_threads(gpugather: Gpugather, form: str) -> None:
    text = FORMS[form]()
    path = write_files(gpugather.folder, {"pods.txt": text}) / "pods.txt"
    report = gpugather.analyze(path)
    quotes = [quote for quote in report["findings"][0]["evidence"] if "no runtime for" in quote["text"]]
    assert len(quotes) == 1 and quotes[0]["text"] == text.splitlines()[quotes[0]["line"] - 1].strip()
    for number in FAILING:
        (quote, *_) = gpugather.analyze(path, "--node", f"n{number}")["findings"][0]["evidence"]
        assert "no runtime for" in quote["text"] and quote["text"] == text.splitlines()[quote["line"] - 1].strip()
    one_core = {min(os.sched_getaffinity(0))}
    alone = gpugather.run("analyze", path, "--format", "json", preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    assert json.loads(alone.stdout) == report


@pytest.mark.parametrize("form", ["yaml", "json"])
@pytest.mark.parametrize("harm", ["cut", "garbled"])
def test_a_damaged_list_is_not_taken_for_complete(gpugather: Gpugather, form: str, harm: str) -> None:
    text = listed(form)
    text = text[: len(text) * 9 // 10] if harm == "cut" else text.replace("train-1000", 'train-1000": "', 1)
    assert rows(gpugather, text, "SELECT DISTINCT state FROM coverage WHERE what = 'Pod' AND namespace = 'team'") == [["partial"]]
    ((damage, pods),) = rows(gpugather, text, "SELECT (SELECT count(*) FROM damage), count(*) FROM pods")
    assert damage > 0 and pods > COUNT * 0.8


def test_a_second_list_is_not_taken_for_part_of_the_first(gpugather: Gpugather) -> None:
    nodes = "apiVersion: v1\nitems:\n" + "".join(f"- metadata:\n    name: n{number}\n" for number in range(20_000)) + "kind: NodeList\n"
    found = rows(gpugather, FORMS["yaml"]() + nodes, "SELECT kind, count(*) FROM objects GROUP BY kind")
    assert found == [["Node", 20_000], ["Pod", COUNT]]


def test_a_secret_from_the_middle_of_a_long_log_is_masked_in_a_quote(gpugather: Gpugather) -> None:
    filler = "".join(f"2024-05-01T10:00:00Z step {number} is done\n" for number in range(60_000))
    log = f"{filler}2024-05-01T10:00:01Z password=Tr0ub4dor-x9\n{filler}2024-05-01T10:00:02Z Tr0ub4dor-x9 {FAULT}\n"
    report = gpugather.analyze(write_files(gpugather.folder, {"kubelet.log": log}) / "kubelet.log")
    assert report["findings"][0]["evidence"][0]["line"] == 120_002
    assert "Tr0ub4dor" not in json.dumps(report)
