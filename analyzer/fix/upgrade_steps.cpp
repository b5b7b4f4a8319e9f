// Upgrades of the operator, and how a change reaches the driver's pods.
#include <fmt/core.h>

#include <algorithm>

#include "analyzer/fix/changes.hpp"
#include "analyzer/fix/conditions.hpp"
#include "analyzer/fix/operator_values.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// True where unknown, which is the chart's default.
bool upgrades_drivers_itself(Plan& plan) {
  const OperatorInstall& install = plan.install.gpu_operator();
  const Value& spec = install.policy.object["spec"];
  if (!spec.is_map()) return true;
  if (install.uses_driver_objects && driver_object_field({"driver", "upgradePolicy"}, install.version)) {
    return plan.install.driver_object(plan.node_name).object["spec"]["upgradePolicy"]["autoUpgrade"].text != "false";
  }
  return spec["driver"]["upgradePolicy"]["autoUpgrade"].is_true() && !spec["sandboxWorkloads"]["enabled"].is_true();
}

std::string helm_upgrades(const Plan& plan, const Target& policy, const std::vector<std::string>& path) {
  const std::string upgrade =
      plan.command("helm upgrade {{release}} nvidia/gpu-operator -n {{release_namespace}}",
                   {{"release", policy.release.name}, {"release_namespace", policy.release.name_space}});
  const std::string flags =
      fmt::format("--reset-then-reuse-values --set operator.upgradeCRD=true --disable-openapi-validation{}",
                  policy.edited_by_hand && policy.helm_applies ? " --force-conflicts" : "");
  if (path.size() == 1) return fmt::format("helm repo update nvidia && {} --version {} {}", upgrade, path[0], flags);
  // Not --wait: with Helm 4 that includes the ClusterPolicy, which the fault keeps from becoming ready.
  const std::string started =
      plan.command("{{kubectl}} -n {{operator_namespace}} rollout status deployment/gpu-operator");
  return fmt::format(
      "helm repo update nvidia && (for version in {}; do\n  {} --version $version {} &&\n  {} || exit\ndone)",
      join(path, " "), upgrade, flags, started);
}

void write_channel_change(Plan& plan, const std::vector<std::string>& path, Step& step) {
  std::vector<std::string> channels;
  channels.reserve(path.size());
  for (const std::string& version : path) channels.push_back(version.substr(0, version.rfind('.')));
  const std::string name_space = plan.text("{{operator_namespace}}");
  const Target& subscription =
      plan.install.object("subscriptions.operators.coreos.com", name_space, plan.text("{{subscription}}"));
  if (subscription.reconciler != Reconciler::none || !subscription.release.name.empty()) {
    step.text += " Change the channel in the Subscription's source.";
    step.values = "spec:\n  channel: " + channels.front();
  } else {
    step.command =
        plan.command(
            "{{kubectl}} -n {{operator_namespace}} patch subscriptions.operators.coreos.com {{subscription}} "
            "--type merge -p") +
        ' ' + shell_quote(fmt::format(R"({{"spec":{{"channel":"{}"}}}})", channels.front()));
  }
  if (subscription.object["spec"]["installPlanApproval"].text != "Automatic") {
    step.text += " Approve the InstallPlan if OLM asks.";
  }
  channels.erase(channels.begin());
  if (!channels.empty()) step.text += fmt::format(" Once it is installed, go on to {} in turn.", join(channels, ", "));
}

// For what someone deleted from the install.
void plan_reapplying(Plan& plan, const FixStep& step) {
  const Target& policy = plan.install.gpu_operator().policy;
  Step main = stated(plan, step);
  if (policy.takes_helm_commands()) {
    main.command = plan.command(
        "helm upgrade {{release}} nvidia/gpu-operator -n {{release_namespace}} --version {{chart_version}} "
        "--reuse-values");
  } else if (policy.reconciler != Reconciler::none) {
    main.text += fmt::format(" Have {} reconciled.", name_reconciler(policy));
  } else if (policy.method != InstallMethod::olm && policy.method != InstallMethod::manifests) {
    main.text += " With Helm, upgrade the release with its own chart, at its present version and values.";
  }
  plan.add(Part::main, std::move(main));
}

}  // namespace

std::string name_reconciler(const Target& target) {
  const std::string own = redact_quotation(target.reconciled_as);
  switch (target.reconciler) {
    case Reconciler::argo_cd:
      return "Argo CD's " + (own.empty() ? "Application" : own);
    case Reconciler::flux:
      return "Flux's " + (own.empty() ? "HelmRelease" : own);
    case Reconciler::fleet:
      return "Rancher Fleet's bundle";
    case Reconciler::helm_controller:
      return "Rancher's HelmChart " + redact_quotation(target.release.name);
    case Reconciler::none:
      break;
  }
  return "";
}

void roll_out_driver(Plan& plan, bool replaces_pods_itself) {
  const bool is_automatic = replaces_pods_itself || upgrades_drivers_itself(plan);
  plan.replaces_driver_pod = true;
  for (auto& [key, step] : plan.steps) {
    if (key.first != plan.rule_step || key.second == Part::repeat_by_patch || !is_automatic) continue;
    step.impact = std::max(step.impact, Impact::drains);
    const bool is_one_pool = contains(step.command, "patch nvidiadrivers");
    step.every_gpu_node = !is_one_pool;
    step.nodes = is_one_pool ? plan.install.nodes_of_driver_object(plan.install.driver_object(plan.node_name).name)
                             : plan.install.gpu_node_count();
  }
  if (replaces_pods_itself || (is_automatic && !plan.node.upgrade_failed())) return;
  const PodSelection pods = select_pods(plan, "driver");
  const std::string on_node = plan.node_name.empty() ? " --field-selector spec.nodeName=<node>" : "";
  plan.add(Part::replace_driver_pod,
           {.text = is_automatic
                        ? "The upgrade has failed on this node and leaves its driver pod alone. Delete that, once the "
                          "operator has updated the DaemonSet."
                        : "Automatic driver upgrades are off, so each node keeps its old driver pod until you "
                          "delete it. Do that once the operator has updated the DaemonSet.",
            .command = fmt::format("sleep 15 && {} {} delete pod {}{}", plan.value("kubectl"), pods.name_space,
                                   pods.flags, on_node),
            .impact = Impact::drains,
            .nodes = 1});
}

void plan_upgrade(Plan& plan, const FixStep& step) {
  if (holds(plan, "operator") == false) return;
  if (step.command.text == "same") return plan_reapplying(plan, step);
  const Target& policy = plan.install.gpu_operator().policy;
  const bool to_newest = step.command.text == "latest";
  const std::string goal = to_newest ? std::string(newest_operator_release()) : plan.text(step.command.text);
  const std::string from = plan.operator_version;
  const std::vector<std::string> path = from.empty() ? std::vector<std::string>() : upgrade_path(from, goal);
  if (!from.empty() && path.empty() && !to_newest) return;
  Step main = stated(plan, step);
  if (path.empty()) {
    main.text += " NVIDIA supports going up only one major release (YY.MM) at a time.";
  } else if (policy.takes_helm_commands()) {
    main.command = helm_upgrades(plan, policy, path);
    if (path.size() > 1) main.text += " This goes one major release at a time, as NVIDIA requires.";
  } else if (policy.method == InstallMethod::olm) {
    write_channel_change(plan, path, main);
  } else {
    const std::string place = policy.reconciler != Reconciler::none      ? "In " + name_reconciler(policy) + ", go"
                              : policy.method == InstallMethod::umbrella ? "In the dependencies of chart {{chart}}, go"
                                                                         : "Go";
    main.text += fmt::format(" {} from {} to {}, and update the CRDs with each.",
                             plan.text(place, {{"chart", policy.release.chart}}),
                             plan.text("{{from}}", {{"from", from}}), join(path, ", then "));
  }
  if (!path.empty()) plan.operator_version = path.back();
  main.impact = std::max(main.impact, Impact::restarts);
  main.every_gpu_node = true;
  main.nodes = plan.install.gpu_node_count();
  plan.add(Part::main, std::move(main));
  // Each release moves the default driver.
  if (holds(plan, "driver-container") != false && !plan.node.runs_vms) roll_out_driver(plan, false);
}

}  // namespace gpugather
