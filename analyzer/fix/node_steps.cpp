// Taking a node out of service, resetting its GPUs, and bringing it back.
#include <fmt/core.h>

#include <array>

#include "analyzer/fix/conditions.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// The operator's components that keep a GPU open. A drain leaves them, because they are DaemonSets.
struct GpuHolder {
  std::string_view label;  // after nvidia.com/gpu.deploy.
  std::string_view apps;
  bool is_usual = true;
};

constexpr auto gpu_holders = std::to_array<GpuHolder>({
    {"device-plugin", "nvidia-device-plugin-daemonset,nvidia-device-plugin-mps-control-daemon"},
    {"gpu-feature-discovery", "gpu-feature-discovery"},
    {"dcgm-exporter", "nvidia-dcgm-exporter"},
    {"dcgm", "nvidia-dcgm"},
    {"mig-manager", "nvidia-mig-manager", false},
    {"nvsm", "nvidia-nvsm", false},
});

// Only those that are on, so that setting them back restores the node as it was.
std::vector<GpuHolder> holders_to_pause(const Plan& plan) {
  std::vector<GpuHolder> holders;
  if (holds(plan, "operator") == false) return holders;
  for (const GpuHolder& holder : gpu_holders) {
    const bool is_on = plan.node.label("nvidia.com/gpu.deploy." + std::string(holder.label)) == "true";
    if (plan.node.labels_known ? is_on : holder.is_usual) holders.push_back(holder);
  }
  return holders;
}

std::string label_holders(const Plan& plan, const std::vector<GpuHolder>& holders, std::string_view value) {
  std::string command = plan.command("{{kubectl}} label node {{node}} --overwrite");
  for (const GpuHolder& holder : holders) command += fmt::format(" nvidia.com/gpu.deploy.{}={}", holder.label, value);
  return command;
}

void pause_holders(Plan& plan, const std::vector<GpuHolder>& holders) {
  std::vector<std::string> apps;
  apps.reserve(holders.size());
  for (const GpuHolder& holder : holders) apps.emplace_back(holder.apps);
  const bool is_sure = holds(plan, "operator") == true;
  plan.add(Part::pause,
           {.text = is_sure ? "Pause the operator's pods that hold the GPU."
                            : "Under the GPU Operator, pause its pods that hold the GPU.",
            .command =
                label_holders(plan, holders, "paused-for-gpu-reset") + " &&\n  " +
                plan.command("{{kubectl}} -n {{operator_namespace}} wait pod --field-selector spec.nodeName={{node}}") +
                fmt::format(" -l 'app in ({})' --for=delete --timeout=5m", join(apps, ",")),
            .impact = Impact::restarts,
            .nodes = 1});
}

std::string administer(const Plan& plan, std::string_view wording) {
  return (plan.value("kubectl") == "oc" ? "oc adm " : "kubectl ") + plan.command(wording);
}

std::string drain_warning(Plan& plan) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> pods = plan.install.pods_without_controller(plan.node_name);
  if (pods.empty()) return "";
  const std::string more = pods.size() > max_named ? fmt::format(" and {} more", pods.size() - max_named) : "";
  pods.resize(std::min(pods.size(), max_named));
  return ' ' + plan.text("First delete {{pods}}, which no controller would bring back; the drain refuses to.",
                         {{"pods", join(pods, ", ") + more}});
}

Step retry_of_upgrade(const Plan& plan, std::string text) {
  return {.text = std::move(text),
          .command = plan.command("{{kubectl}} label nodes -l nvidia.com/gpu-driver-upgrade-state=upgrade-failed "
                                  "--field-selector metadata.name={{node}} --overwrite "
                                  "nvidia.com/gpu-driver-upgrade-state=upgrade-required"),
          .impact = Impact::drains,
          .nodes = 1};
}

}  // namespace

void take_node_out(Plan& plan, NodeAction action) {
  const Impact wanted = action == NodeAction::cordon ? Impact::restarts : Impact::drains;
  plan.replaces_hardware |= action == NodeAction::replace && plan.first_option_taking_node_out == 0;
  if (plan.node_is_out >= wanted) return;
  plan.node_is_out = wanted;
  if (plan.first_option_taking_node_out == 0) plan.first_option_taking_node_out = plan.option;
  if (plan.kubernetes == false) {
    if (action == NodeAction::cordon) return;
    plan.add(Part::take_out, {.text = "Stop the host's GPU jobs. If it is a node of a cluster, drain it first.",
                              .impact = Impact::drains,
                              .nodes = 1});
  } else if (action == NodeAction::cordon) {
    plan.add(Part::take_out, {.text = "Keep new pods off the node.", .command = administer(plan, "cordon {{node}}")});
  } else {
    plan.add(Part::take_out,
             {.text = "Move the node's pods elsewhere. Their emptyDir data is lost." + drain_warning(plan),
              .command = administer(plan, "drain {{node}} --ignore-daemonsets --delete-emptydir-data"),
              .impact = Impact::drains,
              .nodes = 1});
  }
}

void restart_node(Plan& plan, NodeAction action) {
  Step step{.impact = Impact::reboots, .nodes = 1};
  if (action == NodeAction::power_cycle) {
    step.text = "Power the node off and on, from its BMC or the cloud's console, and wait until it is back.";
  } else if (action == NodeAction::reboot) {
    step.text = "Reboot the node, and wait until it is back.";
    run_on_node(plan, "sudo systemctl reboot", step);
    if (plan.node.platform == "talos")
      step = {step.text, plan.command("talosctl reboot --nodes {{node}}"), Impact::reboots};
    step.nodes = 1;
  } else {
    return;
  }
  plan.reboots = true;
  plan.add(Part::reboot, std::move(step));
}

void plan_gpu_reset(Plan& plan, const FixStep& step) {
  take_node_out(plan, NodeAction::drain);
  const std::vector<GpuHolder> holders = holders_to_pause(plan);
  Step reset = stated(plan, step);
  if (holders.empty()) {
    Step find{.text = plan.kubernetes == false
                          ? "Stop whatever else holds the GPU, such as nvidia-dcgm, and start it again after the reset."
                          : "Stop whatever else holds the GPU. If that is a DaemonSet's pod, reboot the node in place "
                            "of the reset."};
    run_on_node(plan, "sudo fuser -v /dev/nvidia* || true", find);
    plan.add(Part::pause, std::move(find));
  } else {
    pause_holders(plan, holders);
  }
  // nvidia-persistenced lets go of a GPU whose persistence mode is off.
  const std::string smi =
      step.command.text == "all" ? "nvidia-smi" : "nvidia-smi -i " + plan.command(step.command.text);
  reset.impact = std::max(reset.impact, Impact::restarts);
  reset.text += " If the reset is refused, reboot the node.";
  run_driver_tool(plan, fmt::format("{0} -pm 0 && {0} -r && {0} -pm 1", smi), reset);
  plan.add(Part::main, std::move(reset));
  if (!holders.empty()) {
    plan.add(Part::restore, {.text = "Bring the paused pods back.", .command = label_holders(plan, holders, "true")});
  } else if (plan.install.pod_of("device-plugin", plan.node_name) != nullptr) {
    const PodSelection pods = select_pods(plan, "device-plugin");
    plan.add(Part::restore,
             {.text = "Restart the device plugin, so that it offers the GPU again.",
              .command = fmt::format("{} {} delete pod {}", plan.value("kubectl"), pods.name_space, pods.flags),
              .impact = Impact::restarts,
              .nodes = 1});
  }
}

void plan_upgrade_retry(Plan& plan, const FixStep& step) {
  if (holds(plan, "operator") == false) return;
  plan.resumed_upgrade = true;
  plan.add(Part::main, retry_of_upgrade(plan, stated(plan, step).text));
}

void return_node_to_service(Plan& plan) {
  const int option = plan.first_option_taking_node_out;
  const bool is_optional = plan.option > 1;
  const std::string when = plan.replaces_hardware && !is_optional ? "After the replacement, put"
                           : is_optional                          ? "If you took the node out of service, put"
                                                                  : "Put";
  Step step{.text = fmt::format("{} {} back into service.", when, is_optional ? "it" : "the node"),
            .option = option,
            .restores = true};
  if (plan.node.cordoned_by_upgrade && plan.turns_driver_off && !plan.node.upgrade_failed()) {
    step.option = 0;
    step.text =
        "The driver upgrade cordoned the node, and uncordons it when it ends. If you turned the driver off, do that "
        "yourself.";
    plan.add(Part::leave_cordoned, std::move(step));
  } else if (plan.node.upgrade_failed() && !plan.resumed_upgrade && (option != 0 || plan.replaces_driver_pod)) {
    step = retry_of_upgrade(plan,
                            plan.node.cordoned_by_upgrade
                                ? "Resume the driver upgrade if it is still halted. It uncordons the node when it ends."
                                : "Resume the driver upgrade if it is still halted.");
    step.restores = true;
    plan.add(Part::resume_upgrade, std::move(step));
  } else if (option != 0 && plan.node.cordoned == true) {
    step.text = plan.node.cordoned_by_upgrade
                    ? "The driver upgrade cordoned the node, and uncordons it when it ends."
                    : "The node was cordoned before this fix, so leave it to whoever did that to uncordon it.";
    plan.add(Part::leave_cordoned, std::move(step));
  } else if (option != 0 && plan.kubernetes == false) {
    plan.add(Part::uncordon, std::move(step));
  } else if (option != 0) {
    if (!plan.node.cordoned) step.text += " Leave this out if it was cordoned before.";
    step.command = administer(plan, "uncordon {{node}}");
    plan.add(Part::uncordon, std::move(step));
  }
}

}  // namespace gpugather
