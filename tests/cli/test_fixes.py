"""How fixes are rendered for each kind of install."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml

from support import installs
from support.binary import Gpugather, write_files
from support.gpu_objects import Object
from support.installs import INSTALLS, NODE, RELEASED, Files, always_firing, helm, node, operands, policy, release, render, session

FIXES = dict(installs.stated_fixes())
OPEN_MODULES = {"text": "Switch.", "set": {"driver.kernelModuleType": "open"}}
RESET = {"text": "Reset.", "reset_gpu": "{{gpu}}"}
UNCORDONS = "scheduling.node-cordoned"  # where that is the cure itself
UPGRADE_STATE = "nvidia.com/gpu-driver-upgrade-state"


def steps(gpugather: Gpugather, files: Files, *fix: Object, **more: object) -> list[Object]:
    stated = {"fix": fix, "verify": {"text": "It works.", "ready": "all"}} | more
    return render(gpugather, files, always_firing(gpugather.folder / "rules", {"it": stated}))[1]["it"]


def commands(given: list[Object]) -> str:
    return "\n".join(step["command"] for step in given)


@pytest.fixture(scope="module")
def every_fix(tmp_path_factory: pytest.TempPathFactory) -> dict[bool, Path]:
    return {filled: always_firing(tmp_path_factory.mktemp("rules"), FIXES, filled) for filled in [True, False]}


def flaws_of(install: str, rule: str, fix: list[Object]) -> list[str]:
    text = commands(fix)
    flaws = {
        "drains without a way back": re.search(r"\b(drain|cordon) \S", text) and " uncordon " not in text,
        "uncordons before it verifies": any(one["verifies"] and not other["restores"] and not other["verifies"]
                                            for one, other in zip(fix, fix[1:])) or (
            rule != UNCORDONS and any(" uncordon " in one["command"] and not one["restores"] for one in fix)),
        "upgrades a release that is not the operator's own": "helm upgrade" in text and not re.match("helm(?!-chart)|host|standalone-c|.*driver-object", install),
        "edits what something else manages": re.search(r"(patch|edit) clusterpolic", text) and not re.match("olm|manifests", install),
        "has an OpenShift command": re.search(r"(^|\s)oc ", text) and not re.match("olm|unknown|bare", install) and "openshift" not in (rule + text).lower(),
        "runs a driver tool where there is none": install in ("helm", "olm") and any(
            one["on_node"] and re.search(r"(^|sudo )(nvidia-smi (?!-L \|\|)|nvidia-bug-report|dcgmi)", one["command"]) for one in fix),
    }  # fmt: skip
    explained = {blank["name"] for one in fix for blank in one["placeholders"]}
    unexplained = set(re.findall(r"<([a-z][\w ]*)>", text + "".join(one["values"] for one in fix))) - explained
    return [flaw for flaw, found in flaws.items() if found] + [f"does not say how to find <{name}>" for name in unexplained]


@pytest.mark.parametrize("install", INSTALLS)
def test_every_built_in_fix_suits_the_install(gpugather: Gpugather, every_fix: dict[bool, Path], install: str) -> None:
    rendered = render(gpugather, INSTALLS[install], every_fix[install != "unknown"])[1]
    assert rendered.keys() == FIXES.keys()
    flaws = [f"{rule} {flaw}" for rule, fix in rendered.items() for flaw in flaws_of(install, rule, fix)]
    assert not flaws, "; ".join(flaws)
    script = re.sub(r"<(\w+)>", r"\1", "\n".join(map(commands, rendered.values())))
    subprocess.run(["bash", "-n"], input=script, text=True, check=True)
    assert [rule for rule, fix in rendered.items() if all(one["verifies"] for one in fix)] == []


def test_no_rule_spells_out_what_depends_on_the_install() -> None:
    by_hand = r"helm upgrade|(patch|edit) clusterpolic|\}\} (adm )?(drain|cordon|uncordon)|edit \S+ -A|^(sudo |nvidia-smi -r)"
    stated = [(rule, step) for rule, fix in FIXES.items() for step in (fix["fix"] if isinstance(fix["fix"], list) else [fix["fix"]])]
    assert [rule for rule, step in stated if re.search(by_hand, step.get("command", ""))] == [UNCORDONS]


@pytest.mark.parametrize("install, parts", [
    ("helm", [("operator", "helm", ""), ("driver", "container", "")]),
    ("helm-chart-unknown", [("operator", "chart", ""), ("driver", "container", "")]),
    ("umbrella", [("operator", "umbrella", ""), ("driver", "container", "")]),
    ("argo-cd", [("operator", "chart", "argo-cd"), ("driver", "container", "")]),
    ("flux", [("operator", "chart", "flux"), ("driver", "container", "")]),
    ("fleet", [("operator", "chart", "fleet"), ("driver", "container", "")]),
    ("manifests", [("operator", "manifests", ""), ("driver", "container", "")]),
    ("olm", [("operator", "olm", ""), ("driver", "container", ""), ("kubevirt", "hyperconverged", "")]),
    ("own-driver-object", [("operator", "helm", ""), ("driver", "nvidiadriver", "")]),
    ("host-driver", [("operator", "helm", ""), ("driver", "host", "")]),
    ("standalone-charts", [("driver", "host", ""), ("device-plugin", "helm", ""), ("dcgm-exporter", "helm", "")]),
    ("cloud", [("driver", "host", ""), ("device-plugin", "cloud", ""), ("dcgm-exporter", "cloud", "")]),
    ("bare-host", [("kubernetes", "none", "")]),
    ("unknown", []),
])  # fmt: skip
def test_the_inventory_shows_the_install(gpugather: Gpugather, install: str, parts: list[tuple[str, ...]]) -> None:
    report = gpugather.analyze(write_files(gpugather.folder / "in", dict(INSTALLS[install])))
    assert [(one["part"], one["method"], one["reconciler"]) for one in report["inventory"]["install"]] == parts


@pytest.mark.parametrize("install, expected", [
    ("helm", "helm upgrade gpu-operator nvidia/gpu-operator -n gpu-operator --version v25.10.0 --reuse-values --set driver.kernelModuleType=open --no-hooks"),
    ("default-driver-object", "--version v26.7.0 --reuse-values --set driver.kernelModuleType=open --no-hooks"),
    ("olm", """oc patch clusterpolicies.nvidia.com cluster-policy --type merge -p '{"spec":{"driver":{"kernelModuleType":"open"}}}'"""),
    ("own-driver-object", """kubectl patch nvidiadrivers.nvidia.com pool --type merge -p '{"spec":{"kernelModuleType":"open"}}'"""),
])  # fmt: skip
def test_a_change_is_made_where_it_lasts(gpugather: Gpugather, install: str, expected: str) -> None:
    change = steps(gpugather, INSTALLS[install], OPEN_MODULES)[0]
    assert change["command"].endswith(expected) and (change["impact"], change["node_count"]) == ("drains", 1)


@pytest.mark.parametrize("install, under, place", [
    ("umbrella", "gpus", "its own chart, platform"), ("helm-chart-unknown", None, "If gpu-operator is a subchart"),
    ("argo-cd", None, "Argo CD's Application gpus"), ("flux", None, "HelmRelease flux-system/gpus"), ("fleet", None, "Fleet"),
])  # fmt: skip
def test_values_are_printed_where_a_command_would_harm_or_not_last(gpugather: Gpugather, install: str, under: str | None, place: str) -> None:
    change = steps(gpugather, INSTALLS[install], OPEN_MODULES)[0]
    values = {"driver": {"kernelModuleType": "open"}}
    assert change["command"] == "" and place in change["text"]
    assert yaml.safe_load(change["values"]) == ({under: values} if under else values)


def test_an_unknown_install_gets_the_setting_and_no_command(gpugather: Gpugather) -> None:
    change = steps(gpugather, INSTALLS["unknown"], OPEN_MODULES)[0]
    assert change["command"] == "" and "driver.kernelModuleType=open" in change["text"]


def test_a_failed_upgrade_is_not_retried(gpugather: Gpugather) -> None:
    history = [{"revision": 3, "status": "failed", "chart": "gpu-operator-v26.3.0"}]
    change = steps(gpugather, installs.operator(policy(RELEASED), release(history=history)), OPEN_MODULES)[0]
    assert "--version v25.10.0 " in change["command"] and "Revision 3" in change["text"]
    only_failed = installs.operator(policy(RELEASED), release("gpu-operator-v26.3.0", status="failed"))
    change = steps(gpugather, only_failed, OPEN_MODULES)[0]
    assert "--version <chart_version> " in change["command"] and "helm history" in change["placeholders"][0]["command"]


def test_a_version_comes_with_its_image_where_no_chart_supplies_one(gpugather: Gpugather) -> None:
    change = {"text": "Move.", "set": {"sandboxDevicePlugin.version": "v1.4.0"}}
    assert '"repository":"nvcr.io/nvidia","image":"kubevirt-gpu-device-plugin"' in commands(steps(gpugather, INSTALLS["olm"], change))
    assert "repository" not in commands(steps(gpugather, INSTALLS["helm"], change))


def test_lists_are_extended(gpugather: Gpugather) -> None:
    tolerate = {"text": "Add.", "add": {"daemonsets.tolerations": [{"key": "gpu", "operator": "Exists"}]}}
    both = '[{"key":"team","operator":"Exists"},{"key":"gpu","operator":"Exists"}]'
    for install in ["helm", "olm", "standalone-charts", "standalone-manifests"]:
        assert both in commands(steps(gpugather, INSTALLS[install], tolerate))


def test_a_masked_value_is_never_written_back(gpugather: Gpugather) -> None:
    spec = {"enabled": True, "env": [{"name": "HTTPS_PROXY", "value": "http://me:Zx9Kq2vLp7@proxy:3128"}]}
    add = {"text": "Add.", "add": {"driver.env": [{"name": "A", "value": "b"}]}}
    change = steps(gpugather, helm(driver=spec), add)[0]
    assert change["command"].startswith("kept=$(kubectl get clusterpolicies") and "proxy" not in change["command"]
    change = steps(gpugather, installs.operator(policy({"argocd.argoproj.io/tracking-id": "a:b"}, driver=spec)), add)[0]
    assert "proxy" not in change["values"] and "Keep the items that driver.env has now" in change["text"]


def test_a_blank_or_hostile_value_cannot_run(gpugather: Gpugather) -> None:
    change = {"text": "Set.", "set": {"driver.version": "{{new}}", "driver.image": "a'; touch owned; '"}}
    for install in ["helm", "olm"]:
        rules = always_firing(gpugather.folder / "rules", {"it": {"fix": [change], "find": {"new": {"text": "a version"}}}}, filled=False)
        command = render(gpugather, INSTALLS[install], rules)[1]["it"][0]["command"]
        shell = ["bash", "-c", f"helm() {{ echo ran; }}; oc() {{ echo ran; }}\n{command}"]
        assert subprocess.run(shell, cwd=gpugather.folder, capture_output=True, text=True, check=False).stdout == ""
        shell[2] = shell[2].replace("<new>", "1")
        assert subprocess.run(shell, cwd=gpugather.folder, capture_output=True, text=True, check=False).stdout == "ran\n"
        assert not (gpugather.folder / "owned").exists()


def test_upgrades_take_supported_steps_and_later_changes_stay_there(gpugather: Gpugather) -> None:
    upgrade, switch = steps(gpugather, helm("v24.9.1"), *FIXES["driver.mixed-node-os"]["fix"])[:2]
    assert "for version in v25.3.4 v25.10.1 v26.3.3 v26.7.0;" in upgrade["command"] and upgrade["impact"] == "drains"
    assert "--disable-openapi-validation" in upgrade["command"] and "nvidiaDriverCRD" not in upgrade["command"]
    assert "--version v26.7.0 --reuse-values --set driver.nvidiaDriverCRD.enabled=true" in switch["command"]
    assert "helm repo update" not in commands(steps(gpugather, helm("v26.7.0"), *FIXES["driver.mixed-node-os"]["fix"]))
    channel = steps(gpugather, INSTALLS["olm"], {"text": "Up.", "upgrade": "v26.3.2"})[0]
    assert """-p '{"spec":{"channel":"v25.10"}}'""" in channel["command"] and "go on to v26.3 " in channel["text"]


@pytest.mark.parametrize("spec", [{"driver": {"upgradePolicy": {"autoUpgrade": False}}}, {"sandboxWorkloads": {"enabled": True}}])
def test_a_driver_pod_that_nothing_replaces_is_deleted(gpugather: Gpugather, spec: Object) -> None:
    assert "delete pod -l app.kubernetes.io/component=nvidia-driver" in steps(gpugather, helm(**spec), OPEN_MODULES)[1]["command"]
    assert "delete pod" not in commands(steps(gpugather, helm(), OPEN_MODULES))


@pytest.mark.parametrize("check", [{"ready": "driver"}, {"ready": "all"}, {"offers": "any"}, {"command": "kubectl get it | grep gpu"}])
def test_a_check_waits_for_the_operator_to_act_and_then_gives_up(gpugather: Gpugather, check: Object) -> None:
    command = steps(gpugather, helm(), OPEN_MODULES, verify={"text": "It works."} | check)[-1]["command"]

    def exit_code(cured_after: int) -> int:
        kubectl = f"""kubectl() {{ ((slept >= {cured_after})) && echo '"nvidia.com/gpu":"1"'; }}"""
        script = f"slept=0; sleep() {{ ((slept += $1)); }}; {kubectl}\n{command}"
        return subprocess.run(["bash", "-c", script], capture_output=True, check=False).returncode

    assert [exit_code(seconds) for seconds in [0, 300, 3600]] == [0, 0, 1]
    assert not re.search(r"--timeout=\d+m", command)  # that long, kubectl would wait for a pod that is gone


@pytest.mark.parametrize("install, action, waits", [("helm", "reboot", True), ("helm", "drain", False), ("host-driver", "reboot", False)])
def test_a_check_on_the_node_waits_until_the_driver_is_built_again(gpugather: Gpugather, install: str, action: str, waits: bool) -> None:
    fix = steps(gpugather, INSTALLS[install], {"text": "Mend.", "node": action}, verify={"text": "It works.", "on_node": "lspci -k"})
    *before, check = [one["command"] for one in fix if one["verifies"]]
    assert check == "lspci -k" and ["wait pod -l app.kubernetes.io/component=nvidia-driver" in one for one in before] == [True] * waits


def test_only_a_new_version_of_the_operator_needs_a_node_for_the_charts_hook(gpugather: Gpugather) -> None:
    upgrade, change = steps(gpugather, helm(), {"text": "Up.", "upgrade": "v26.3.3"}, OPEN_MODULES)[:2]
    assert "--no-hooks" not in upgrade["command"] and "--no-hooks" in change["command"]


@pytest.mark.parametrize("version, expected", [
    ("v23.6.2", ["--version v23.9.2 --reset-then", "--version v23.9.2 --reuse-values --set driver.useOpenKernelModules=true"]),
    ("v24.9.2", ["--version v24.9.2 --reuse-values --set driver.useOpenKernelModules=true"]),
    ("v25.3.4", ["--version v25.3.4 --reuse-values --set driver.kernelModuleType=open"]),
])  # fmt: skip
def test_a_value_is_only_set_in_a_chart_that_has_it(gpugather: Gpugather, version: str, expected: list[str]) -> None:
    *changes, _ = steps(gpugather, helm(version), *FIXES["driver.open-modules-required"]["fix"])
    assert all(part in one["command"] and one["option"] == 1 for part, one in zip(expected, changes, strict=True))


def test_no_fix_sets_a_newer_charts_value_in_an_old_one(gpugather: Gpugather, every_fix: dict[bool, Path]) -> None:
    rendered = render(gpugather, helm("v24.3.0"), every_fix[True])[1]
    assert [rule for rule, fix in rendered.items() if re.search(r"v24\.3\.0 .*(kernelModuleType|hostPaths\.)", commands(fix))] == []


@pytest.mark.parametrize("version, toolkit", [("v24.9.2", "v1.17.8-ubuntu20.04"), ("v26.7.0", "v1.20.0")])
def test_a_toolkit_is_not_pinned_below_what_the_operator_ships(gpugather: Gpugather, version: str, toolkit: str) -> None:
    fix = steps(gpugather, helm(version), *FIXES["runtime.toolkit-too-old-for-containerd-config"]["fix"])
    assert re.findall(r"toolkit.version=(\S+)", commands(fix)) == [toolkit]


def test_the_plugins_default_config_comes_with_its_configmap(gpugather: Gpugather) -> None:
    log = f"$ kubectl logs -n gpu-operator {installs.POD} -c config-manager\nE0502 main.go:208] no config was set, no default was provided, and all fallbacks failed\n"
    evidence = helm(devicePlugin={"config": {"name": "sharing"}}) | {"log.txt": log}
    evidence["pods.txt"] = evidence["pods.txt"].replace("status: 'True'", "status: 'False'")
    findings = gpugather.analyze(write_files(gpugather.folder / "in", dict(evidence)))["findings"]
    fix = next(one for one in findings if one["rule"] == "plugin.config-not-selected")["remediation"]
    assert "--set devicePlugin.config.name=sharing --set-string devicePlugin.config.default=" in commands(fix)


def test_a_reset_is_complete(gpugather: Gpugather) -> None:
    order = ["drain gpu-node-1", "device-plugin=paused", "exec nvidia-driver-daemonset-x2k8q .* -r ", "device-plugin=true", "wait pod", "uncordon"]
    reset = steps(gpugather, helm(), RESET)
    assert all(re.search(part, step["command"]) for part, step in zip(order, reset, strict=True))
    assert "deploy.dcgm=" not in commands(reset)  # the node has no such label to restore
    on_host = steps(gpugather, INSTALLS["bare-host"], RESET)
    assert "kubectl" not in commands(on_host) and "sudo nvidia-smi -i 0000:3b:00.0 -r" in commands(on_host)


def test_only_a_node_that_the_fix_or_the_upgrade_cordoned_comes_back(gpugather: Gpugather) -> None:
    def last_step(labels: Object, **fields: Object) -> Object:
        cordoned = node(labels=labels, spec={"unschedulable": True}, **fields)
        return steps(gpugather, session(cordoned, *operands(), policy(RELEASED), release()), RESET)[-1]

    assert last_step({})["command"] == "" and "was cordoned before" in last_step({})["text"]
    resume = last_step({UPGRADE_STATE: "upgrade-failed"})
    assert resume["command"].endswith(f"{UPGRADE_STATE}=upgrade-required") and "uncordons" in resume["text"]
    before = {"annotations": {"nvidia.com/gpu-driver-upgrade.node-initial-state.unschedulable": "true"}}
    assert "uncordons" not in last_step({UPGRADE_STATE: "upgrade-failed"}, metadata=before)["text"]
    assert steps(gpugather, helm(), {"text": "Swap it.", "node": "replace"})[-1]["text"].startswith("After the replacement")


def test_nodes_that_need_different_steps_keep_their_own(gpugather: Gpugather) -> None:
    evidence = session(node(spec={"unschedulable": True}), node("gpu-node-2"), *operands(), policy(RELEASED), release())
    rule = {"id": "try.it", "title": "It", "severity": "info", "stage": "metrics", "why": ".", "fix": [{"text": "Mend.", "node": "drain"}],
            "detect": [{"query": "SELECT source, line, name AS node FROM nodes", "confidence": "likely"}]}  # fmt: skip
    report = render(gpugather, evidence, write_files(gpugather.folder / "rules", {"it.yaml": yaml.safe_dump(rule)}))[0]
    finding = next(one for one in report["findings"] if one["rule"] == "try.it")
    first, second = (instance["commands"] for instance in finding["instances"])
    assert first == [step["command"] for step in finding["remediation"]] and len(second) == len(first)
    assert "uncordon" not in " ".join(first) and "kubectl uncordon gpu-node-2" in second


def test_options_are_numbered_after_those_that_do_not_apply_are_left_out(gpugather: Gpugather) -> None:
    fix = [{"text": "Look."}, OPEN_MODULES, {"or": "Install it.", "on_node": "true"}, {"or": "Tag it.", "when": "openshift"}]
    assert [(one["text"], one["option"]) for one in steps(gpugather, helm(), *fix)[:-1]] == [("Look.", 1), ("Switch.", 1), ("Or install it.", 2)]
    assert [(one["text"], one["option"]) for one in steps(gpugather, INSTALLS["bare-host"], *fix)[:-1]] == [("Look.", 1), ("Install it.", 1)]


def test_a_users_literal_commands_stay_as_written(gpugather: Gpugather) -> None:
    fix = [{"text": "Drain.", "command": "{{kubectl}} drain {{node}}"}, {"text": "Up.", "command": "helm upgrade {{release}} x"}]
    rule = {"id": "try.it", "title": "It", "severity": "info", "stage": "metrics", "why": ".", "fix": fix,
            "detect": [{"query": f"SELECT min(id) AS source, 1 AS line, '{NODE}' AS node FROM sources", "confidence": "likely"}]}  # fmt: skip
    rules = write_files(gpugather.folder / "rules", {"it.yaml": yaml.safe_dump(rule)})
    for install, name in [("bare-host", "<release>"), ("helm", "gpu-operator"), ("umbrella", "<release>")]:
        assert commands(render(gpugather, INSTALLS[install], rules)[1]["it"]) == f"kubectl drain {NODE}\nhelm upgrade {name} x"


@pytest.mark.parametrize("step, message", [
    ({"set": {"a": 1}, "restart": "driver"}, "one intent"), ({"add": {"a": 1}}, "takes a list"), ({"upgrade": "26"}, "reads like v26.7.0"),
    ({"restart": "drivr"}, "unknown component drivr"), ({"when": "helms"}, "unknown condition helms"), ({"node": "off"}, "'node' is one of"),
    ({"set": {"a..b": 1}}, "not a dotted path"), ({"object": "pods"}, "'object' reads"),
])  # fmt: skip
def test_a_mistake_in_a_step_is_refused_with_its_place(gpugather: Gpugather, step: Object, message: str) -> None:
    rules = always_firing(gpugather.folder / "rules", {"it": {"fix": [{"text": "Do."} | step]}})
    assert re.search(rf"rules.yaml:1:\d+: .*{message}", gpugather.run("rules", "test", rules, code=2).stderr)


def test_a_hardware_finding_is_ready_for_the_vendor_in_every_format(gpugather: Gpugather) -> None:
    def gpu(address: str, number: int) -> str:
        return f"""GPU 0000{address.upper()}
    Product Name                          : NVIDIA H100 80GB HBM3
    Serial Number                         : 165412300{number}
    GPU UUID                              : GPU-6a1f0c3e-52b7-4d19-8e44-00000000000{number}
    VBIOS Version                         : 96.00.74.00.01
    PCI
        Bus Id                            : 0000{address.upper()}
    Remapped Rows
        Uncorrectable Error               : {number}
        Pending                           : No
"""

    xid = "2025-03-04T10:0{}:00+00:00 gpu-7 kernel: NVRM: Xid (PCI:0000:3b:00): 62, pid=7, name=trainer, 00000000\n"
    smi = "Driver Version                            : 570.124.06\nAttached GPUs                             : 2\n"
    paste = (f"root@gpu-7:~# journalctl -k -o short-iso\n{xid.format(1)}{xid.format(7)}"
             f"root@gpu-7:~# nvidia-smi -q\n{smi}{gpu('0000:1a:00.0', 1)}\n{gpu('0000:3b:00.0', 4)}")  # fmt: skip
    evidence = write_files(gpugather.folder / "in", {"host.txt": paste})
    assert gpugather.analyze(evidence)["findings"][0]["hardware"] == [{
        "node": "gpu-7", "model": "NVIDIA H100 80GB HBM3", "serial": "1654123004", "address": "0000:3b:00.0",
        "uuid": "GPU-6a1f0c3e-52b7-4d19-8e44-000000000004", "vbios": "96.00.74.00.01", "driver": "570.124.06",
        "xids": [{"code": 62, "count": 2, "first_time": 1741082460, "last_time": 1741082820}],
        "counters": {"Remapped Rows/Uncorrectable Error": "4", "Remapped Rows/Pending": "No"},
    }]  # fmt: skip
    for form in ["text", "markdown", "html", "junit"]:
        shown = " ".join(gpugather.run("analyze", evidence, "--format", form).stdout.replace("\\", "").split())
        for fact in ["serial 1654123004", "VBIOS 96.00.74.00.01", "2 times", "10:07:00Z", "Uncorrectable Error 4", "no sign of it"]:
            assert fact in shown, (form, fact)
