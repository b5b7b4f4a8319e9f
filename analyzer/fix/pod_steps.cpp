// Commands that reach a component's pods or the node's shell, and the checks of `verify`.
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "analyzer/fix/conditions.hpp"
#include "gpugather/stack.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// For a component whose pods the evidence lacks.
std::string operator_selector(const std::string& component) {
  const Component* known = builtin_stacks().component(component);
  return known != nullptr && known->logs.starts_with("-l ") ? known->logs.substr(3)
         : component == "operator"                          ? "app=gpu-operator"
         : component == "dcgm"                              ? "app=nvidia-dcgm"
                                                            : "";
}

const RE2& driver_program() {
  static const RE2 program(
      R"((^|[;&|]\s*)(nvidia-smi|nvidia-bug-report\.sh|nvidia-debugdump|nv-fabricmanager|dcgmi)\b)");
  return program;
}

std::string exec_in(Plan& plan, const std::string& component, const std::string& container) {
  const ComponentPod* pod = plan.node_name.empty() ? nullptr : plan.install.pod_of(component, plan.node_name);
  const PodSelection pods = select_pods(plan, component);
  const std::string kubectl = plan.value("kubectl") + ' ' + pods.name_space;
  const bool keeps_its_name = pod != nullptr && component == "driver" && !plan.replaces_driver_pod;
  const std::string name = keeps_its_name           ? plan.command("{{name}}", {{"name", pod->name}})
                           : plan.node_name.empty() ? fmt::format("<{}_pod>", component)
                                                    : fmt::format("\"$({} get pod {} -o name)\"", kubectl, pods.flags);
  return fmt::format("{} exec {} -c {} --", kubectl, name, container);
}

void run_in_driver_container(Plan& plan, const std::string& command, Step& step) {
  const std::string exec = exec_in(plan, "driver", "nvidia-driver-ctr");
  if (command == "nvidia-bug-report.sh") {
    const std::string script = "cd /tmp && nvidia-bug-report.sh >&2 && cat nvidia-bug-report.log.gz";
    step.command = fmt::format(
        "{} sh -c '{}' > {}", exec, script,
        plan.node_name.empty() ? "nvidia-bug-report.log.gz" : plan.command("nvidia-bug-report-{{node}}.log.gz"));
  } else if (contains(command, ";") || contains(command, "&&")) {
    step.command = fmt::format("{} sh -c {}", exec, shell_quote(command));
  } else {
    step.command = exec + ' ' + command;
  }
}

// `kubectl wait` looks its pods up once: it fails if there is none yet, and never turns to a pod's successor.
std::string wait_until_ready(const Plan& plan, const PodSelection& pods) {
  const std::string wait = fmt::format("{} {} wait pod {} --for=condition=Ready --timeout=", plan.value("kubectl"),
                                       pods.name_space, pods.flags);
  return pods.flags.starts_with("-l") && !contains(wait, "<") ? repeated(wait + "5s") : wait + "15m";
}

// The instance's own pod. One of a DaemonSet is followed to its successor.
PodSelection select_own_pod(Plan& plan) {
  const ComponentPod* pod = plan.install.pod_named(plan.value("namespace"), plan.value("pod"));
  const std::string name_space = plan.command("-n {{namespace}}");
  if (pod == nullptr || pod->selector.empty() || pod->daemon_set.empty() || plan.node_name.empty()) {
    return {name_space, plan.command("{{pod}}")};
  }
  return {name_space,
          plan.command("-l {{selector}} --field-selector spec.nodeName={{node}}", {{"selector", pod->selector}})};
}

}  // namespace

std::string repeated(const std::string& check) {
  if (contains(check, "<")) return check;
  return fmt::format("(for try in $(seq 90); do {} && exit; sleep 5; done; false)", check);
}

PodSelection select_pods(Plan& plan, const std::string& component) {
  if (component == "pod") return select_own_pod(plan);
  const ComponentPod* here = plan.install.pod_of(component, plan.node_name);
  const ComponentPod* pod = here != nullptr ? here : plan.install.pod_of(component, "");
  const bool has_labels = pod != nullptr && !pod->selector.empty();
  const std::string selector = has_labels ? pod->selector : operator_selector(component);
  const Placeholders names{
      {"selector", selector},
      {"operator_namespace",
       pod != nullptr && !pod->name_space.empty() ? pod->name_space : plan.value("operator_namespace")},
      {"pod", pod != nullptr && pod == here ? pod->name : ""}};
  const std::string name_space = plan.command("-n {{operator_namespace}}", names);
  if (!has_labels && (selector.empty() || holds(plan, "operator") == false)) {
    return {name_space, plan.command("{{pod}}", names)};
  }
  const bool is_per_node = !plan.node_name.empty() && component != "operator";
  return {
      name_space,
      plan.command(is_per_node ? "-l {{selector}} --field-selector spec.nodeName={{node}}" : "-l {{selector}}", names)};
}

void run_on_node(const Plan& plan, const std::string& command, Step& step) {
  static const RE2 sudo(R"(\bsudo )");
  step.command = command;
  step.on_node = true;
  if (step.disruptive()) step.nodes = 1;
  // OpenShift's nodes often take no logins.
  if (holds(plan, "openshift") != true || contains(command, "<")) return;
  RE2::GlobalReplace(&step.command, sudo, "");
  step.command = plan.command("oc debug node/{{node}} -- chroot /host sh -c").append(" " + shell_quote(step.command));
  step.on_node = false;
}

void run_driver_tool(Plan& plan, const std::string& command, Step& step) {
  const Known in_container = holds(plan, "driver-container");
  if (step.disruptive()) step.nodes = 1;
  if (command.starts_with("dcgmi") && plan.install.pod_of("dcgm", plan.node_name) != nullptr) {
    step.command = exec_in(plan, "dcgm", "nvidia-dcgm-ctr") + ' ' + command;
  } else if (command.starts_with("dcgmi") && in_container == true) {
    step.text += fmt::format(" The node has no DCGM to run `{}` in; the operator's value dcgm.enabled=true adds a pod.",
                             command);
  } else if (in_container == true) {
    run_in_driver_container(plan, command, step);
  } else {
    // GKE keeps the driver off the PATH.
    const std::string folder =
        plan.node.platform == "gke" && !command.starts_with("dcgmi") ? "/home/kubernetes/bin/nvidia/bin/" : "";
    std::string as_root = command;
    RE2::GlobalReplace(&as_root, driver_program(), R"(\1sudo )" + folder + R"(\2)");
    run_on_node(plan, as_root, step);
    if (in_container || command.starts_with("dcgmi") || std::exchange(plan.explained_driver_root, true)) return;
    step.text += " With the operator's driver container, put `chroot /run/nvidia/driver` before NVIDIA's programs.";
  }
}

void plan_restart(Plan& plan, const FixStep& step) {
  const std::string& component = step.command.text;
  if (plan.kubernetes == false) return;
  const bool is_absent = component != "pod" && plan.install.pod_of(component, "") == nullptr;
  if (is_absent && holds(plan, "operator") == false) return;
  const ComponentPod* own =
      component == "pod" ? plan.install.pod_named(plan.value("namespace"), plan.value("pod")) : nullptr;
  const bool is_driver =
      component == "driver" || (own != nullptr && own == plan.install.pod_of("driver", plan.node_name));
  PodSelection pods = select_pods(plan, component);
  if (component == "pod" && !plan.replaces_driver_pod) pods.flags = plan.command("{{pod}}");
  // Where the node is unknown, a selector would restart the component on all of them.
  const bool is_everywhere = plan.node_name.empty() && pods.flags.starts_with("-l") && component != "operator";
  if (is_everywhere && (is_driver || plan.install.gpu_node_count() == 0))
    pods.flags += " --field-selector spec.nodeName=<node>";
  Step main = stated(plan, step);
  main.command = fmt::format("{} {} delete pod {}", plan.value("kubectl"), pods.name_space, pods.flags);
  // A new driver pod evicts the node's GPU pods before it loads its module.
  main.impact = std::max(main.impact, is_driver ? Impact::drains : Impact::restarts);
  main.every_gpu_node = is_everywhere && !contains(pods.flags, "<node>");
  main.nodes = main.every_gpu_node ? plan.install.gpu_node_count() : 1;
  plan.replaces_driver_pod |= is_driver;
  plan.add(Part::main, std::move(main));
}

void plan_ready_check(Plan& plan, const FixStep& step) {
  std::string component = step.command.text;
  Step check = stated(plan, step);
  const bool needs_driver_pod = component == "driver";
  const bool lacks_operator = holds(plan, "operator") == false;
  if (plan.kubernetes == false || (needs_driver_pod && holds(plan, "driver-container") == false)) {
    if (plan.kubernetes != false || needs_driver_pod || component == "all") {
      check.text = "nvidia-smi lists the GPUs.";
      run_driver_tool(plan, "nvidia-smi -L", check);
    }
  } else if (component == "policy") {
    if (lacks_operator) return;
    check.command = plan.command(
        "{{kubectl}} wait clusterpolicies.nvidia.com {{cluster_policy}} --for=jsonpath='{.status.state}'=ready "
        "--timeout=15m");
  } else if (component == "node") {
    check.command = plan.command("{{kubectl}} wait node {{node}} --for=condition=Ready --timeout=15m");
  } else {
    // The validator is the last to become Ready.
    if (component == "all")
      component = lacks_operator ? "device-plugin" : plan.node.runs_vms ? "sandbox-validator" : "validator";
    check.command = wait_until_ready(plan, select_pods(plan, component));
    plan.awaits_driver |= component == "driver" || component == "validator";
  }
  plan.add(Part::main, std::move(check));
}

void await_driver(Plan& plan) {
  const bool has_driver_pod = holds(plan, "driver-container") == true && !plan.node.runs_vms && !plan.turns_driver_off;
  if (!has_driver_pod || !(plan.reboots || plan.replaces_driver_pod) || std::exchange(plan.awaits_driver, true)) return;
  plan.add(Part::await_driver, {.text = "The driver pod on the node becomes Ready.",
                                .command = wait_until_ready(plan, select_pods(plan, "driver")),
                                .verifies = true});
}

void plan_resource_check(Plan& plan, const FixStep& step) {
  Step check = stated(plan, step);
  const std::string resource = plan.text(step.command.text);
  const bool is_any = resource == "any" || contains(resource, "<");
  if (plan.kubernetes != false) {
    const std::string offer = fmt::format(R"("{}":"[1-9][0-9]*")", is_any ? R"(nvidia.com/[^"]+)" : resource);
    check.command = repeated(plan.command("{{kubectl}} get node {{node}} -o jsonpath='{.status.allocatable}'") +
                             " | grep -Eo " + shell_quote(offer));
  }
  plan.add(Part::main, std::move(check));
}

}  // namespace gpugather
