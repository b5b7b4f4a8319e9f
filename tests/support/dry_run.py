"""Has the real kubectl and helm judge a command without changing the cluster."""

import re
import shlex
import subprocess
from dataclasses import dataclass

from support.binary import Gpugather
from support.gpu_objects import NAMESPACE, Object, container, named, pod_template
from support.helm import Shell
from support.installs import KUBEVIRT, POD

CHANGING = {"patch", "label", "annotate", "taint", "delete", "apply", "create", "set", "scale", "drain", "cordon", "uncordon"}
# The command was understood; what it asks about is not in this cluster.
ABSENT = re.compile(
    r"NotFound|not found|No resources found|no matching resources|timed out waiting|doesn't have a resource type|"
    r"address not allowed|error reading \S+: no such file|"
    r"no changes made|does not have a host assigned|condition not met|is not valid for pod|no objects (found|passed)|release has no \d+ version"
)
# Whatever the command lines run, only these programs are there, and they only note their arguments.
RECORDER = r"""
note() { # in one write, since the programs of a pipeline run side by side
  local given=; [[ " $* " != *" -f - "* ]] || IFS= read -rd '' given
  printf '%s\0' "$@" $'\1'"$given"$'\2' >&3
}
kubectl() { note kubectl "$@"; [[ " $* " != *" -o name "* ]] || echo pod/sample; }
cut() { echo sample; }
seq() { echo 1; }
helm() { note helm "$@"; }
command_not_found_handle() { :; }
PATH=/nonexistent
"""


@dataclass(frozen=True)
class Call:
    words: tuple[str, ...]
    given: str  # on its standard input


def record_calls(gpugather: Gpugather, commands: dict[str, str]) -> dict[Call, str]:
    """Each distinct call of kubectl or helm that a shell makes of the commands, and the rule that it is from."""
    script = RECORDER + "".join(f"( {command}\n) </dev/null >/dev/null 2>&1; printf '\\3' >&3\n" for command in commands)
    noted = subprocess.run(["bash", "-c", "exec 3>&1; . /dev/stdin"], input=script, cwd=gpugather.folder, capture_output=True, text=True, check=True, timeout=120)
    calls: dict[Call, str] = {}
    for rule, made in zip(commands.values(), noted.stdout.split("\3")):
        for one in made.split("\2\0")[:-1]:
            arguments, _, given = one.partition("\1")
            words = arguments.split("\0")[:-1]
            # The same change at another version of the chart is no new call.
            if "--reuse-values" in words and "nvidia/gpu-operator" in words:
                words[words.index("--version") + 1] = "v25.10.0"
            if "exec" in words and "--" in words:
                words[words.index("--") + 1 :] = ["true"]
            calls.setdefault(Call(tuple(words), given), rule)
    return calls


def refusal(shell: Shell, call: Call) -> str:
    """Empty if the program accepts the call."""
    program, *words = call.words
    verb = words[2] if words[0] == "-n" else words[0]
    if "--repo" in words or words[:2] == ["repo", "add"] or ("-" in words and not call.given):
        return ""  # needs another project's repository, or the output of a real program
    more = []
    if program == "helm" and verb in ("upgrade", "install", "uninstall", "rollback"):
        more = ["--dry-run=server" if verb in ("upgrade", "install") else "--dry-run"]
    elif verb in CHANGING:
        more = ["--dry-run=server"]
    elif verb == "wait":
        more = ["--timeout=0"]
    elif verb in ("rollout", "debug", "run", "port-forward", "cp"):
        more = ["--help"]  # they have no dry run, and still refuse an unknown flag
    at = words.index("--") if "--" in words else len(words)
    line = shlex.join([program, *words[:at], *more, *words[at:]])
    done = shell.run(f"printf %s {shlex.quote(call.given)} | {line}", code=None, KUBE_EDITOR="true")
    is_checked_change = verb in ("patch", "upgrade", "apply") and re.search("nvidia|kubevirt|hyperconverged|subscription", line)
    if done.returncode != 0 and (is_checked_change or not ABSENT.search(done.stderr)):
        return done.stderr.strip()
    return done.stderr.strip() if "unknown field" in done.stderr else ""


def sample_objects() -> list[Object]:
    """What the commands name, beside the objects of the release."""
    unplaced = pod_template("sample", [container("nvidia-device-plugin", "registry.test/busybox:1", "")], nodeSelector={"no": "node"})
    return [
        KUBEVIRT,
        named("hco.kubevirt.io/v1", "HyperConverged", "kubevirt-hyperconverged", NAMESPACE, spec={}),
        *[named("nvidia.com/v1alpha1", "NVIDIADriver", name, spec={}) for name in ["default", "pool"]],
        named("operators.coreos.com/v1alpha1", "Subscription", "gpu-operator-certified", NAMESPACE, spec={}),
        named("v1", "ConfigMap", "sample", NAMESPACE),
        *[named("v1", "Pod", name, NAMESPACE, spec=unplaced["spec"]) for name in [POD, "sample"]],
    ]
